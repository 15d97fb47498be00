/** What the table knows that the log does not, kept through a reload: a call, and a result seen. */

import { recall, remember } from "../storage.js";

const GAMES_KEPT = 10;

/** A player's notes on one game. A spectator's last as long as the screen. */
export function memoryOf({ id, you, seats }) {
  const key = you && `tables:${seats[you.seat].player_id}`;
  const stored = () => (key && recall(key)) || [];
  let notes = stored().find((each) => each.id === id) ?? { id };

  function note(changes) {
    notes = { ...notes, ...changes };
    const others = stored().filter((each) => each.id !== id);
    if (key) remember(key, [notes, ...others].slice(0, GAMES_KEPT));
  }

  return { notes: () => notes, note };
}
