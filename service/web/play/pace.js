/**
 * How long each event stays on the table: long enough for a child to follow, but never at the cost
 * of their own clock. It counts time and does not wait for animations, which a browser suspends in
 * a frame that is out of view.
 */

import { serverNow } from "../api/http.js";
import { flightTime } from "../ui/motion.js";
import { pause } from "../waiting.js";

const LINGER_MS = { reshuffled: 600, timed_out: 1300, forfeited: 1600, stalemate: 2500 };
const THINKING_MS = 800;
/** A round's first turn has 5 s more on its clock, which covers this and the deal. */
const CELEBRATION_MS = 3800;

/** The most of the player's own turn that may go on showing what came before it. */
const GRACE_MS = 700;
const STEP_MS = 40;

/** `latest()` is the server's latest Game, which may change while an event is held. */
export function createPace(latest) {
  let skipped = false;

  function timeFor(event) {
    const { type, data } = event;
    const { you, result, version } = latest();
    let linger = LINGER_MS[type] ?? 0;
    if (type === "drew" && data.seat !== you?.seat) linger = THINKING_MS;
    // The game's last Rami is celebrated by its ending.
    if (type === "rami" && !(result && version === event.version + 1)) linger = CELEBRATION_MS;
    return Math.max(linger, flightTime(event));
  }

  /** When the table must be up to date, by the server's clock. */
  function dueAt() {
    const { turn, you, options } = latest();
    if (!turn?.deadline || turn.seat !== you?.seat) return Infinity;
    return Date.parse(turn.deadline) - options.turn_seconds * 1000 + GRACE_MS;
  }

  /** Resolves when `event` has had its share of the time that it and the `backlog` have left. */
  async function hold(event, backlog) {
    const began = serverNow();
    const wanted = timeFor(event);
    const allowed = () => {
      const all = backlog.reduce((sum, later) => sum + timeFor(later), wanted);
      return Math.min(wanted, ((dueAt() - began) * wanted) / all);
    };
    skipped = false;
    while (wanted && !skipped && serverNow() - began < allowed()) await pause(STEP_MS);
  }

  return { hold, skip: () => (skipped = true) };
}
