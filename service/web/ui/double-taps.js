/**
 * One gesture, one action. Children tap twice and hold keys down, and by the second time something
 * else may be under the finger or in focus: the card just drawn, or a button of the next screen.
 */

const SAME_GESTURE_MS = 400;
/** A slower second tap is still no answer to a panel or a screen that the first one opened. */
const OPENING_MS = 1000;
const SAME_PLACE_PX = 24;

export function ignoreDoubleTaps() {
  /** The click that began or prolonged the present gesture. */
  let last = null;
  let lastAddress = null;

  function onClick(event) {
    // The page's own clicks, as for a download, and a label's click on its input.
    if (!event.isTrusted || event.target.matches("input")) return;
    const isNewScreen = location.hash !== lastAddress;
    lastAddress = location.hash;
    if (last && repeats(event, last, isNewScreen)) {
      event.preventDefault();
      event.stopPropagation();
      last = event;
    } else {
      const control = event.target.closest("button, a");
      const acts = control && !control.matches('[aria-disabled="true"], [data-repeatable]');
      last = acts ? event : null;
    }
  }

  function onKey(event) {
    const presses = event.key === "Enter" || event.key === " ";
    if (!presses) last = null;
    else if (event.repeat && event.target.matches("button:not([data-repeatable]), a")) {
      event.preventDefault();
    }
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  // Text can be changed with no key, as by pasting or dictating.
  addEventListener("input", () => (last = null), { capture: true });
}

/** Marks a control that is meant to be tapped many times in a row. */
export function repeatable(control) {
  control.toggleAttribute("data-repeatable");
  return control;
}

/** For a panel that opens by itself, under a finger that was on its way to something else. */
export function ignoreTapsAtFirst(panel) {
  panel.classList.add("opening");
  setTimeout(() => panel.classList.remove("opening"), OPENING_MS);
  return panel;
}

function repeats(click, last, isNewScreen) {
  // A click that a key made has a `detail` of 0, and no place worth comparing.
  const samePlace =
    click.detail && last.detail
      ? Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < SAME_PLACE_PX
      : click.detail === last.detail;
  const isNewDialog = click.target.closest("dialog") && !last.target.closest("dialog");
  const opened = click.detail && (isNewScreen || isNewDialog);
  return samePlace && click.timeStamp - last.timeStamp < (opened ? OPENING_MS : SAME_GESTURE_MS);
}
