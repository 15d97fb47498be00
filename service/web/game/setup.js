/** The choices made on the home screen, and the game that they ask for. */

import { tablet } from "../classes/tablet/state.js";
import { recall, remember } from "../storage.js";
import { LEVELS } from "./levels.js";

const FIRST_CHOICES = {
  level: 1,
  difficulty: "easy",
  players: 2,
  points: 1,
  /** Robots do not mind waiting for a child who has been called away. People do. */
  robotSeconds: 0,
  seconds: 60,
  tournamentSeconds: 60,
  /** With 0, the server fits them to the field. */
  rounds: 0,
  declare: "auto",
  turnOver: "keep_order",
  coach: false,
};

/** Time to see and hear who won a round, before a robot moves or a clock runs. */
export const ROUND_PAUSE_MS = 6000;

const firstTo = (points) => ({ points_to_win: points, round_pause_ms: ROUND_PAUSE_MS });

/** On a class's tablet, the teacher's settings have the last word. */
const classSettings = () => (tablet() && recall("class")) ?? {};

export function choices() {
  const chosen = { ...FIRST_CHOICES, ...recall("choices"), ...classSettings() };
  return { ...chosen, players: Math.min(chosen.players, LEVELS[chosen.level].maxPlayers) };
}

export const isChanged = (name) => choices()[name] !== FIRST_CHOICES[name];

export const choose = (changes) => remember("choices", { ...recall("choices"), ...changes });

function table(players, options) {
  const { level, points, declare, turnOver, coach } = choices();
  const chosen = { ...firstTo(points), declare, turn_over: turnOver, coach };
  return { level, players, options: { ...chosen, ...options } };
}

export const withFriends = (players) => table(players, { turn_seconds: choices().seconds });

export function withBots() {
  const { players, difficulty, robotSeconds } = choices();
  const bots = Array(players - 1).fill(difficulty);
  return { ...table(players, { turn_seconds: robotSeconds }), bots };
}

/** `practice` is a skill, or `any`. */
export function forPractice(practice) {
  const { coach = true } = classSettings();
  return { ...table(2, { turn_seconds: 0, coach }), bots: ["easy"], practice };
}

export function withAnyone() {
  const { players, seconds } = choices();
  // A public table always has a clock, and never hints.
  const turn_seconds = seconds || FIRST_CHOICES.seconds;
  return table(players, { visibility: "public", turn_seconds, coach: false });
}

export function tournamentSetup() {
  const { level, rounds, points, tournamentSeconds } = choices();
  const options = { ...firstTo(points), turn_seconds: tournamentSeconds };
  return { level, round_count: rounds || undefined, options };
}
