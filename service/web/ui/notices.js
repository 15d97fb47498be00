/** Telling the player something: on screen for a moment, or to a screen reader alone. */

import { t } from "../text/index.js";
import { fill, h, repaint } from "./dom.js";
import { aloud, say, unspoken } from "./voice.js";

const TOAST_MS = 5000;
const LINES_KEPT = 20;

const byId = (id) => document.getElementById(id);
const [connection, toasts, narration] = ["connection", "toast", "narration"].map(byId);

/** `trouble` is "lost", "slow" or null. */
export const showConnection = (trouble) =>
  repaint(connection, trouble, () => trouble && aloud(h("p", t.connection[trouble])));

/** While it is, a turn may be given more time, so the clock on screen cannot be trusted. */
export const isCutOff = () => connection.hasChildNodes();

export function toast(text) {
  const note = h("p", text);
  fill(toasts, note);
  say(text);
  setTimeout(() => note.remove(), TOAST_MS);
}

export const dismissToast = () => fill(toasts);

export const clearNarration = () => fill(narration);

export function announce(text) {
  narration.append(h("p", text));
  if (narration.childElementCount > LINES_KEPT) narration.firstChild.remove();
}

/** In the player's language where we know the code, and in the server's words where we do not. */
export function explain(error) {
  if (!error.code) console.error(error);
  const known = t.problems[error.code];
  return (
    (typeof known === "function" ? known(error.figure) : known) ??
    t.unexpected(unspoken(error.message))
  );
}
