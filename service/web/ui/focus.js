/** Moving the focus. Every such move goes through here. */

import { framed } from "../navigation.js";

/** A frame that took the focus would take the keys that someone is typing in the page around it. */
export function moveFocus(element) {
  if (!framed || document.hasFocus()) element?.focus({ preventScroll: true });
}
