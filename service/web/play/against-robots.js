/** Starting a game against robots. */

import { myTables, myTablesSynced } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { toast } from "../ui/notices.js";

/**
 * Untimed games wait for a month, and a player may be at only so many tables. A child who has left
 * that many behind is taken back to one of them, at the same level if there is one.
 */
export async function playRobots(setup, me) {
  try {
    goToGame(await api.createGame(setup, me));
  } catch (problem) {
    if (problem.code !== "rate_limited") throw problem;
    await myTablesSynced();
    const unfinished = myTables().filter(isAgainstRobots);
    const game = unfinished.find(({ level }) => level === setup.level) ?? unfinished[0];
    if (!game) throw problem;
    goToGame(game);
    toast(t.finishFirst);
  }
}

const isAgainstRobots = ({ status, you, seats }) =>
  status === "playing" &&
  you &&
  seats.every(({ seat, kind }) => kind === "bot" || seat === you.seat);
