/** The ready check. Being there is consent enough, except to a rematch, which is asked. */

import * as api from "../api/routes.js";
import { freshEntropy } from "../game/blind-deal.js";
import { EMPTY_TABLE, evolve } from "../game/table.js";

/** Someone left, or dealt with robots, while our word was on its way. The stream will show it. */
const OVERTAKEN = ["table_not_full", "already_started", "game_over", "not_seated"];

const onTheWay = new Map();
const rematches = new Map();

export const awaitsMe = ({ ready_by, you, seats }) =>
  Boolean(ready_by && you && !seats[you.seat].ready);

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
  const unasked = awaitsMe(game) && !document.hidden && !(await isRematch(game));
  return unasked ? sayReady(game) : game;
}

export async function isRematch({ id }) {
  if (!rematches.has(id)) {
    const [created] = (await api.events(id, { limit: 1 })).items;
    rematches.set(id, evolve(EMPTY_TABLE, created).isRematch);
  }
  return rematches.get(id);
}
