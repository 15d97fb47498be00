/** Modal dialogs. */

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { aloud, hush } from "./voice.js";

/** Its title and paragraphs are read aloud. Resolves with the value of the button that closed it. */
export function dialog(title, ...content) {
  const close = h("button.round", { "aria-label": t.close }, icon("close"));
  // The dialog hides the screen's clock, which runs on, so it shows a copy.
  const clock = document.querySelector("main .countdown")?.cloneNode(true);
  const form = h("form", { method: "dialog" }, h("header", h("h2", title), clock, close), content);
  for (const line of form.querySelectorAll("h2, p:not([data-say])")) aloud(line);
  hush();
  const element = h("dialog.panel", { "aria-label": title }, form);
  element.addEventListener("click", ({ target }) => target === element && element.close());
  document.body.append(element);
  if (!element.showModal) {
    element.classList.add("polyfilled");
    window.dialogPolyfill.registerDialog(element);
  }
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

export async function confirmed({ title, warning, yes, no, icons = ["tick", "back"] }) {
  const answers = h(
    ".buttons",
    h("button.button", { autofocus: true }, icon(icons[1]), no),
    h("button.button.danger", { value: "yes" }, icon(icons[0]), yes),
  );
  return (await dialog(title, h("p", warning), aloud(answers, t.voice.answers(yes, no)))) === "yes";
}

/** For when what a dialog asked about is over. It counts as a no. */
export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close("");
}
