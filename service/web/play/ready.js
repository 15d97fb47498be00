/** The ready check. Being there is consent enough, except to a rematch, which is asked. */

import * as api from "../api/routes.js";
import { freshEntropy } from "../game/blind-deal.js";

/** Someone left, or dealt with robots, while our word was on its way. The stream will show it. */
const OVERTAKEN = ["table_not_full", "already_started", "game_over", "not_seated"];

const onTheWay = new Map();

/** A rematch takes a yes even while one of its seats is open. */
export const awaitsMe = ({ status, options, ready_by, rematch_of, you, seats }) =>
  status === "waiting" &&
  options.start === "when_ready" &&
  Boolean((ready_by || rematch_of) && you && !seats[you.seat].ready);

/** Answers the game as it then is. */
export function sayReady(game) {
  if (!awaitsMe(game)) return Promise.resolve(game);
  // The screen and the player's stream both hear of the same check, and one answer will do.
  const check = `${game.id} ${game.ready_by}`;
  if (!onTheWay.has(check)) {
    const answer = api.ready(game.id, freshEntropy(game)).catch((problem) => {
      onTheWay.delete(check);
      if (OVERTAKEN.includes(problem.code)) return game;
      throw problem;
    });
    onTheWay.set(check, answer);
  }
  return onTheWay.get(check);
}

export async function readyByItself(game) {
  return document.hidden || game.rematch_of ? game : sayReady(game);
}
