/** Playing without a pointer: arrows go from card to card, and focus follows the turn. */

import { moveFocus } from "../ui/focus.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function steerWithKeyboard(board) {
  const playable = () => [...board.querySelectorAll('button[aria-disabled="false"]')];
  let wasPlayable = null;

  board.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const controls = playable();
    moveFocus(controls.at((controls.indexOf(event.target) + step) % controls.length));
  });

  /** When a new choice opens, focus goes to it, unless the player has taken it elsewhere. */
  function keepFocus() {
    const [first] = playable();
    const drawn = board.querySelector(".held .drawn")?.parentElement;
    const target = first && (board.querySelector(".hinted") ?? drawn ?? first);
    const focused = document.activeElement;
    const free = focused === document.body || focused.matches("h1") || board.contains(focused);
    // The first paint comes before the screen is on the page, where nothing can take focus yet.
    if (!board.isConnected) target?.setAttribute("data-first-focus", "");
    else if (target !== wasPlayable && free) moveFocus(target);
    wasPlayable = target;
  }

  return { keepFocus };
}
