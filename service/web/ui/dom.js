/** Building elements. Strings only ever become text nodes, so a player's name cannot be markup. */

/**
 * `h("button.big", {onclick, "aria-pressed": false}, "Play")`. The attributes are optional.
 * A child that is null or false is left out, and so is such an attribute, unless it is ARIA's.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const painted = new WeakMap();

/** Refills an element only if `facts` changed, so that focus and a screen reader keep their place. */
export function repaint(element, facts, build) {
  const key = JSON.stringify(facts);
  if (painted.get(element) === key) return;
  painted.set(element, key);
  fill(element, build());
}
