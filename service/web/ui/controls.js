/** Buttons, choices and forms. */

import { t } from "../text/index.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { explain, toast } from "./notices.js";
import { readOut } from "./voice.js";

/** A listener that runs once at a time, however often a child taps, and explains a failure. */
export function action(perform) {
  return async (event) => {
    event.preventDefault();
    const control = event.currentTarget;
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await perform();
    } catch (error) {
      toast(explain(error));
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}

/** `style` is a list of classes, like ".primary.big". */
export const button = (style, iconName, label, perform) =>
  h(
    `button.button${style}`,
    { type: "button", onclick: action(perform) },
    iconName && icon(iconName),
    label,
  );

export const link = (style, iconName, label, path) =>
  h(`a.button${style}`, { href: `#${path}` }, iconName && icon(iconName), label);

export const roundButton = (iconName, label, perform) =>
  h(
    "button.round",
    { type: "button", "aria-label": label, title: label, onclick: action(perform) },
    icon(iconName),
  );

export const roundLink = (iconName, label, path) =>
  h("a.round", { href: `#${path}`, "aria-label": label, title: label }, icon(iconName));

/** Radio buttons, drawn as a row of tiles. `labelOf` may give text or elements. */
export function choice(legend, values, { chosen, labelOf = String, onChoose }) {
  const option = (value) =>
    h(
      "label",
      h("input.unseen", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange({ target }) {
          readOut(`${legend}. ${target.nextSibling.innerText.trim()}`);
          onChoose(value);
        },
      }),
      h("span.option", labelOf(value)),
    );
  return h("fieldset.choice", h("legend", legend), h(".options", values.map(option)));
}

/** A form of one field and one button. */
export function ask(label, verb, attributes, submit) {
  const input = h("input", {
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
  const onsubmit = action(() => submit(input.value.trim()));
  return h("form.ask", { onsubmit }, h("label", h("span", label), input), h("button.button", verb));
}

/** Copies a field's text. Over plain http there is no `navigator.clipboard`. */
export async function copy(field) {
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  toast(copied || document.execCommand("copy") ? t.copied : t.copyByHand);
}
