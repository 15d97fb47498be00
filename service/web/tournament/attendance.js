/**
 * A tablet that is left awake on a desk must not say ready round after round: it would beat every
 * sleeping one, and the tournament would never pause.
 */

import { t } from "../text/index.js";
import { dialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The last table for which the page said ready, if nobody has touched it since. */
let unattended = null;
let askedAt = null;

for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => (unattended = null), { capture: true });
}

/** Whether the page may say ready by itself. If not, it asks, and calls `onAnswer` after a touch. */
export function isSomebodyThere({ id }, onAnswer) {
  if (unattended === null || unattended === id) {
    if (askedAt !== id) unattended = id;
    return true;
  }
  if (askedAt !== id) {
    askedAt = id;
    const yes = h("button.button.primary.big", icon("play"), t.tournament.iAmHere);
    dialog(t.tournament.areYouThere, yes).then(() => unattended === null && onAnswer());
  }
  return false;
}
