/** Plays a game against a bot, and prints its events: `npm run play -- http://127.0.0.1:8000`. */

import { connect, type Schemas } from "./connect.js";
import { follow } from "./follow.js";

const url = process.argv[2] ?? "http://127.0.0.1:8000";

// With the secret, a retry gives the same guest and not a second one.
const guest = { name: "Léa", recovery_secret: crypto.randomUUID() };
const api = connect(url, must(await connect(url).POST("/v1/players", { body: guest })).token);

const options = { points_to_win: 2, bot_delay_ms: 0 };
const { id } = must(await api.POST("/v1/games", { body: { level: 1, bots: ["easy"], options } }));

for await (const { events, game } of follow(api, id)) {
  for (const { version, type, data } of events) console.log(version, type, JSON.stringify(data));
  if (game.you) await move(game, game.you);
}

async function move(game: Schemas["Game"], you: Schemas["You"]): Promise<void> {
  const params = { path: { game_id: game.id } };
  const expected_version = game.version;
  if (you.can_draw.length > 0) {
    const body = { pile: "stock", expected_version } as const;
    must(await api.POST("/v1/games/{game_id}/draw", { params, body }));
  }
  const card = you.can_rami?.[0] ?? loneliest(you.can_discard);
  if (card !== undefined) {
    const body = { card, expected_version };
    must(await api.POST("/v1/games/{game_id}/discard", { params, body }));
  }
}

/** The number with the fewest others near it. The Chameleon is always worth keeping. */
function loneliest(cards: string[]): string | undefined {
  const numbers = cards.filter((card) => card !== "C").map(Number);
  const company = (number: number) => numbers.filter((n) => Math.abs(n - number) <= 2).length;
  return [...numbers].sort((a, b) => company(a) - company(b))[0]?.toString();
}

function must<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}
