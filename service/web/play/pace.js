/**
 * How long each event stays on the table: long enough for a child to follow, but never at the cost
 * of their own clock. It counts time and does not wait for animations, which a browser suspends in
 * a frame that is out of view.
 */

import { serverNow } from "../api/http.js";
import { flightTime } from "../ui/motion.js";
import { pause } from "../waiting.js";

const LINGER_MS = { reshuffled: 600, timed_out: 1300, forfeited: 1600 };
const THINKING_MS = 800;

/** The most of the player's own turn that may go on showing the moves that came before it. */
const GRACE_MS = 700;
const STEP_MS = 40;
const LONGEST_STEP_MS = 500;

/** `latest()` is the server's latest Game, which may change while an event is held. */
export function createPace(latest) {
  let isCovered = () => false;

  function timeFor(event) {
    const isOthersDraw = event.type === "drew" && event.data.seat !== latest().you?.seat;
    return Math.max(isOthersDraw ? THINKING_MS : (LINGER_MS[event.type] ?? 0), flightTime(event));
  }

  /** When the player's turn runs out, by the server's clock. Never, unless it is theirs and timed. */
  function deadline() {
    const { turn, you } = latest();
    return turn?.deadline && turn.seat === you?.seat ? Date.parse(turn.deadline) : Infinity;
  }

  const clockStartsAt = () => deadline() - latest().options.turn_seconds * 1000;

  /** Resolves when `event` has had its share of the time that it and the `backlog` have left. */
  async function hold(event, backlog) {
    const began = serverNow();
    const wanted = timeFor(event);
    const allowed = () => {
      const all = backlog.reduce((sum, later) => sum + timeFor(later), wanted);
      return Math.min(wanted, ((clockStartsAt() + GRACE_MS - began) * wanted) / all);
    };
    while (wanted && serverNow() - began < allowed()) await pause(STEP_MS);
    while (isCovered() && !document.hidden && !latest().result) await pause(STEP_MS);
  }

  return {
    hold,
    /** While `test()` says that a panel hides the table, no move is shown behind it. */
    waitWhile: (test) => (isCovered = test),
    clockIsRunning: () => serverNow() >= clockStartsAt(),
    timeLeft: () => deadline() - serverNow(),
  };
}

/**
 * Waits until the page has been in view for `ms`, and answers true, unless `isOver()` comes first.
 * A step that took very long is a tablet that slept, which is not time in view.
 */
export async function whileInView(ms, isOver) {
  for (let left = ms; left > 0;) {
    const began = performance.now();
    await pause(STEP_MS);
    if (isOver()) return false;
    if (!document.hidden) left -= Math.min(performance.now() - began, LONGEST_STEP_MS);
  }
  return true;
}
