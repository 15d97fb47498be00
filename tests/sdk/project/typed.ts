/** Only compiled: what the types must allow, and what they must refuse. */

import { connect, Problem, type Schemas } from "rami-client";

const rami = await connect("http://127.0.0.1:8000", { token: "…", renew: async () => "…" });
const table = await rami.quickPlay({ level: 1, players: 2 });
const stats = await rami.request<Schemas["PlayerStats"]>("GET", "players/me/stats");

for await (const { you } of table) {
  if (you.can_draw[0]) await table.draw(you.can_draw[0]);
}
for await (const event of rami.events(table.id)) {
  if (event.type === "discarded") event.data.card.toUpperCase();
}
await table.start("hard").catch((error) => error instanceof Problem && error.cards.length);

// @ts-expect-error There is no such bot.
await rami.createGame({ level: 1, bots: ["sleepy"] });
// @ts-expect-error A card is a string.
await table.discard(9);
// @ts-expect-error A spectator has no hand.
(await rami.open(table.id)).game.you.hand;
// @ts-expect-error There is no such figure.
stats.luck;
