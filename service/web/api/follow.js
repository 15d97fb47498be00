/** Following the game on screen. */

import { Follower } from "../sdk/follower.js";
import { poll } from "../waiting.js";
import { client } from "./requests.js";

/** A new name or an erasure is no event, so no stream tells of it. */
const NAMES_MS = 5000;

/** Calls `onBatch(events, game)` for everything after the event `last`: see `Follower.run`. */
export function follow(id, { last, signal, onBatch, onPresence }) {
  const follower = new Follower(client, id, { last, signal, onBatch, onPresence });
  poll(NAMES_MS, signal, () => follower.look());
  return follower.run();
}
