/** The player's live games, kept up to date on every screen by the player's own stream. */

import { LiveGames } from "../sdk/live-games.js";
import { client } from "./requests.js";
import { signedInAs } from "./session.js";

const listeners = new Set();
const games = new LiveGames(client, (...change) => listeners.forEach((hear) => hear(...change)));
let watching = null;

/** The latest Game of each table, waiting or in play, at which the player has a seat. */
export const myTables = () => games.all();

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
  games.clear();
  const stop = new AbortController();
  const synced = new Promise((resolve, reject) => {
    if (!player) return resolve();
    games.run(stop.signal, { onSynced: resolve }).then(resolve, (problem) => {
      if (watching?.stop === stop) watching = null;
      reject(problem);
    });
  });
  watching = { player, stop, synced };
  // The screen's own requests meet the same refusal, and explain it.
  synced.catch(() => {});
}

/** Resolves once `myTables()` is complete. It waits through an outage, and rejects on a refusal. */
export function myTablesSynced() {
  watchMyTables();
  return watching.synced;
}
