/**
 * What a player's live games ask of them. `now` is all that it depends on:
 * - `tables`: their live Games
 * - `address`: the screen that they are on, and `shown`, its Game if it has one
 * - `visited`: for each game, the status in which they last had it on screen
 * - `isHidden`: whether the page is out of view
 */

import { awaitsMe } from "../sdk/ready.js";

export const isIn = ({ you, seats }) => Boolean(you) && !seats[you.seat].out;
export const hasPeople = ({ seats }) => seats.filter(({ kind }) => kind === "human").length > 1;
/** A rematch seats its players unasked, so a seat there is not yet a yes. */
export const hasAccepted = ({ you, round, seats }) =>
  Boolean(you && (round || seats[you.seat].ready));

export const isOnScreen = ({ id }, address) => address === `#/game/${id}`;

const isOnlyAgainstRobots = (game) => !hasPeople(game) && !game.tournament_id;
/** Untimed robots wait for ever. */
const isPressing = (game) =>
  isIn(game) && Boolean(!isOnlyAgainstRobots(game) || game.turn?.deadline);
const isPlaying = ({ tables }) => tables.some((game) => game.turn && isPressing(game));
/** The result of a tournament's game leads to the next table by itself. */
const leadsOn = ({ shown }) => Boolean(shown?.tournament_id && (shown.you || shown.result));

/** Being there is consent enough, except to a rematch, or to a tournament's clock. */
export const maySayReadyFromAfar = (game, now) =>
  awaitsMe(game) && !game.rematch_of && !game.tournament_id && !now.isHidden && !isPlaying(now);

/** Whether to take the child to a tournament's table. If they then leave it, they are only called. */
export function isDueAt(game, now) {
  const { address, shown, visited } = now;
  if (!game.tournament_id || !isIn(game) || leadsOn(now)) return false;
  if (visited.has(game.id) && address !== `#/tournament/${game.tournament_id}`) return false;
  return !(shown?.you && shown.turn && hasPeople(shown));
}

/** "turn", "started", "rematch", "full" or null, for a game that is not on screen. */
export function reasonToCall(game, now) {
  const { shown, visited } = now;
  const hasChosenAnother = shown?.you && !shown.result && isOnlyAgainstRobots(game);
  if (!isPressing(game) || hasChosenAnother) return null;
  if (game.turn?.seat === game.you.seat) return "turn";
  const isFirstLap = game.round === 1 && game.turn?.number <= game.seats.length;
  if (isFirstLap && visited.get(game.id) !== "playing") return "started";
  if (!awaitsMe(game) || leadsOn(now)) return null;
  // A result offers its own rematch.
  if (game.rematch_of) return shown?.id === game.rematch_of ? null : "rematch";
  return maySayReadyFromAfar(game, now) ? null : "full";
}
