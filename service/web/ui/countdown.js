/** The time left in a turn, as a ring that empties. */

import { serverNow } from "../api/http.js";
import { t } from "../text/index.js";
import { h } from "./dom.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/** `onHurry` is called once a turn, when time is nearly up. */
export function createCountdown(turnSeconds, signal, onHurry = () => {}) {
  const element = h("span.countdown", { role: "timer", hidden: true });
  let deadline = null;

  function tick() {
    const faces = [element, ...document.querySelectorAll("dialog .countdown")];
    for (const face of faces) if (face.hidden === Boolean(deadline)) face.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, (Date.parse(deadline) - serverNow()) / 1000);
    const hurry = left <= Math.min(HURRY_SECONDS, turnSeconds / 2);
    if (hurry && !element.classList.contains("hurry")) onHurry();
    for (const face of faces) {
      face.classList.toggle("hurry", hurry);
      face.style.setProperty("--left", Math.min(1, left / turnSeconds));
      face.textContent = briefly(left);
      face.setAttribute("aria-label", t.timeLeft(briefly(left)));
    }
  }

  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));

  function runUntil(newDeadline) {
    deadline = newDeadline;
    tick();
  }

  return { element, runUntil };
}

function briefly(seconds) {
  if (seconds >= 6000) return `${Math.round(seconds / 3600)}h`;
  return seconds >= 600 ? `${Math.round(seconds / 60)}m` : String(Math.ceil(seconds));
}
