/** Answering the ready check. */

import * as api from "../api/routes.js";
import { freshEntropy, noteTaken } from "../game/blind-deal.js";
import { awaitsMe, isTooLate } from "../sdk/ready.js";

/** The screen and the player's stream both hear of the same check, and one answer will do. */
const onTheWay = new Map();

/** Answers the game as it then is. */
export async function sayReady(game) {
  const { id } = game;
  if (!awaitsMe(game)) return game;
  if (!onTheWay.has(id)) {
    const answer = send(game, freshEntropy(game)).finally(() => onTheWay.delete(id));
    onTheWay.set(id, answer);
  }
  return onTheWay.get(id);
}

/**
 * The server ignores a second `ready`. Naming the version that lacked one is how we know that our
 * entropy was taken, and not that of the player's other device.
 */
async function send(game, entropy) {
  try {
    const answer = await api.ready(game.id, entropy, game.version);
    noteTaken(game, answer);
    return answer;
  } catch (problem) {
    if (isTooLate(problem)) return game;
    if (problem.code !== "version_conflict") throw problem;
    const latest = await api.game(game.id);
    return awaitsMe(latest) ? send(latest, entropy) : latest;
  }
}
