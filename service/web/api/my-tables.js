/** The player's live games, kept up to date on every screen by the player's own stream. */

import * as api from "./routes.js";
import { signedInAs } from "./session.js";
import { stayInTouch } from "./stream.js";

const WITHOUT_A_STREAM_MS = 3000;

const games = new Map();
const listeners = new Set();
let watching = null;

/** The latest Game of each table, waiting or in play, at which the player has a seat. */
export const myTables = () => [...games.values()];

/** Calls `listener(game, before)` for each change. That includes a game's end, and its rematch. */
export function onMyTables(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Starts the stream once there is a player, and again if it has failed or the player is another. */
export function watchMyTables() {
  const player = signedInAs();
  if (watching?.player === player) return;
  watching?.stop.abort();
  myTables().forEach(forget);
  const stop = new AbortController();
  watching = { player, stop };
  if (!player) return;

  async function open() {
    // A new stream says nothing of the games that ended while there was none.
    if (games.size) await look();
    const { url } = await api.myStreamTicket();
    return { url, listeners: { game: (game) => learn(game) } };
  }

  // The screen's own requests meet the same refusal, and explain it.
  stayInTouch({ signal: stop.signal, open, look, lookMs: WITHOUT_A_STREAM_MS }).catch(() => {
    if (watching?.stop === stop) watching = null;
  });
}

async function look() {
  const known = myTables();
  const live = await api.myLiveGames();
  known.filter(({ id }) => !live.some((game) => game.id === id)).forEach(forget);
  live.forEach(learn);
}

function learn(game) {
  const before = games.get(game.id);
  if (before?.version > game.version) return;
  if (game.you && !game.result) games.set(game.id, game);
  else games.delete(game.id);
  for (const listener of listeners) listener(game, before);
}

const forget = (game) => learn({ ...(games.get(game.id) ?? game), you: null });
