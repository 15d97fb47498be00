/** The button that gives a class's tablet to the next child. It is on every screen. */

import { t } from "../../text/index.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { pictureOf } from "../pupils.js";
import { nextChild, pupil } from "./state.js";

/** It bears the picture of the child who has the tablet, so the next one sees that it is not theirs. */
export function nextChildButton() {
  const label = t.classes.tablet.next;
  const attributes = { type: "button", "aria-label": label, title: label, onclick: nextChild };
  return pupil() && h("button.round.next-child", attributes, pictureOf(pupil()), icon("swap"));
}

/** For home, and for a result, which covers the top bar. */
export const wideNextChildButton = () =>
  pupil() && button("", "swap", t.classes.tablet.next, nextChild);
