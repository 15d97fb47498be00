/** Plays a game in which everything goes wrong, and prints what it did and saw. */

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "rami-client";
import { interfere, loseTheAnswer, refuse, sentTo } from "./network.js";

const { RAMI, PORTAL_KEY } = process.env;
const [moves, versions] = [[], []];
let renewals = 0;

async function tokenFromThePortal(expires_in) {
  const headers = { Authorization: `Bearer ${PORTAL_KEY}`, "Content-Type": "application/json" };
  const body = JSON.stringify({ name: "Léa", external_id: "lea", expires_in });
  return (await (await fetch(`${RAMI}/v1/players`, { method: "POST", headers, body })).json())
    .token;
}

const rami = await connect(RAMI, {
  token: await tokenFromThePortal(3),
  renew: () => (renewals++, tokenFromThePortal(3600)),
});

const mishaps = [
  async function theTokenExpires() {
    const headers = { Authorization: `Bearer ${rami.token}` };
    while (!renewals && (await fetch(`${RAMI}/v1/players/me`, { headers })).ok) await sleep(200);
  },
  () => interfere("/discard", loseTheAnswer),
  () => interfere("/draw", refuse(429, "rate_limited", 1)),
  async function theServerIsKilled() {
    console.log("Kill it now");
    await once(process.stdin.resume(), "end");
  },
];

const options = { points_to_win: 3, bot_delay_ms: 0, turn_seconds: 0 };
const table = await rami.createGame({ level: 1, bots: ["easy"], options });
for await (const { version, you } of table) {
  versions.push(version);
  if (!you.can_draw.length && !you.can_discard.length) continue;
  await mishaps.shift()?.();
  const card = you.can_rami[0] ?? you.can_discard.at(-1);
  moves.push(card ? { version, type: "discarded", card } : { version, type: "drew" });
  await (card ? table.discard(card) : table.draw("stock"));
}
rami.close();

const met = { renewals, mishapsLeft: mishaps.length };
const tries = sentTo("/draw").length + sentTo("/discard").length;
console.log(JSON.stringify({ game: table.game, moves, versions, tries, ...met }));
