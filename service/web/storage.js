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

/** Forgets all that this service has stored here, but for these names. */
export function forgetAllBut(...names) {
  for (const name of unsaved.keys()) if (!names.includes(name)) unsaved.delete(name);
  if (!canRemember()) return;
  const kept = names.map(keyFor);
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(keyFor("")) && !kept.includes(key)) localStorage.removeItem(key);
  }
}

/** Whether what is remembered will outlive the page. */
export function canRemember() {
  try {
    localStorage.setItem(keyFor("probe"), "0");
    localStorage.removeItem(keyFor("probe"));
    return true;
  } catch {
    return false;
  }
}
