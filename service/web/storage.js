/** What this browser remembers. Where storage is refused, it lasts as long as the page. */

const unsaved = new Map();

// Two services under different path prefixes share an origin, but not their players.
const keyFor = (name) => `rami:${location.pathname}:${name}`;

export function recall(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(keyFor(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(keyFor(name), JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Calls `listener(before, now)` when another tab changes what is remembered under this name. */
export function watchOtherTabs(name, listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === keyFor(name)) listener(JSON.parse(oldValue), JSON.parse(newValue));
  });
}
