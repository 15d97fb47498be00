/** Modal dialogs. */

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** Resolves with the value of the button that closed it, or "". */
export function dialog(title, ...content) {
  const close = h("button.round", { "aria-label": t.close }, icon("close"));
  const form = h("form", { method: "dialog" }, h("header", h("h2", title), close), content);
  const element = h("dialog.panel", { "aria-label": title }, form);
  element.addEventListener("click", ({ target }) => target === element && element.close());
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

export async function confirmed({ title, warning, yes, no }) {
  const answers = h(
    ".buttons",
    h("button.button", { autofocus: true }, no),
    h("button.button.danger", { value: "yes" }, yes),
  );
  return (await dialog(title, h("p", warning), answers)) === "yes";
}

/** For when what a dialog asked about is over. It counts as a no. */
export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close("");
}
