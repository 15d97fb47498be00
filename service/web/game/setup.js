/** The choices made on the home screen, and the game that they ask for. */

import { recall, remember } from "../storage.js";
import { LEVELS } from "./levels.js";

const FIRST_CHOICES = {
  level: 1,
  difficulty: "easy",
  players: 2,
  points: 1,
  seconds: 60,
  declare: "auto",
  turnOver: "keep_order",
};

export function choices() {
  const chosen = { ...FIRST_CHOICES, ...recall("choices") };
  return { ...chosen, players: Math.min(chosen.players, LEVELS[chosen.level].maxPlayers) };
}

export const choose = (changes) => remember("choices", { ...choices(), ...changes });

export function withFriends() {
  const { level, players, points, seconds, declare, turnOver } = choices();
  const options = { points_to_win: points, turn_seconds: seconds, declare, turn_over: turnOver };
  return { level, players, options };
}

export function withBots() {
  const { players, difficulty } = choices();
  return { ...withFriends(), bots: Array(players - 1).fill(difficulty) };
}

export function withAnyone() {
  const setup = withFriends();
  // A public table always has a clock.
  const turn_seconds = setup.options.turn_seconds || FIRST_CHOICES.seconds;
  return { ...setup, options: { ...setup.options, visibility: "public", turn_seconds } };
}
