/** The ready check, in which each player adds entropy so that the server cannot pick the cards. */

import { randomHex } from "./random.js";

/** Asks for the ready check. On a join, it only says that this client knows how to answer one. */
export const READY_CHECK = { start: "when_ready" };

export const newEntropy = () => randomHex(32);

/**
 * A rematch takes a yes even while one of its seats is open. And a table with no ready check still
 * waits for the word of a player who is busy at another.
 */
export const awaitsMe = ({ status, options, ready_by, rematch_of, you, seats }) =>
  status === "waiting" &&
  Boolean(you && !seats[you.seat].ready) &&
  Boolean(ready_by || (rematch_of && options.start === "when_ready"));

/** Someone left, or dealt with robots, while our word was on its way. The stream will show it. */
export const isTooLate = ({ code }) =>
  ["table_not_full", "already_started", "game_over", "not_seated"].includes(code);
