/** Playing without a pointer: arrows go from card to card, and focus follows the turn. */

import { moveFocus } from "../ui/focus.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function steerWithKeyboard(board, signal) {
  const playable = () => [...board.querySelectorAll('button[aria-disabled="false"]')];
  const isCovered = () => document.querySelector("dialog[open]") || board.closest("[inert]");
  let focusedLast = null;

  function onKey(event) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey || isCovered()) return;
    event.preventDefault();
    const controls = playable();
    const place = controls.indexOf(event.target);
    moveFocus(place < 0 ? choice() : controls.at((place + step) % controls.length));
  }

  function choice() {
    const controls = playable();
    const isDrawn = (control) => control.querySelector(".drawn");
    const isHinted = (control) => control.matches(".hinted");
    return controls.find(isHinted) ?? controls.find(isDrawn) ?? controls[0];
  }

  /** Focus goes to each new choice, and back to it when what covered the table has gone. */
  function keepFocus() {
    const target = isCovered() ? null : choice();
    // The first paint comes before the screen is on the page, where nothing can take focus yet.
    if (!board.isConnected) target?.setAttribute("data-first-focus", "");
    else if (target !== focusedLast) moveFocus(target);
    focusedLast = target;
  }

  // On the document, so that they work wherever a tap on a button has left the focus.
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("close", () => isCovered() || moveFocus(choice()), {
    capture: true,
    signal,
  });
  return { keepFocus };
}
