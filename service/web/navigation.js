/** Going from one screen to another. `app.js` builds the screen that the address names. */

/** With `replace`, the Back button skips the screen being left. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (replace) location.replace(linkTo(path));
  else location.hash = path;
}

export const linkTo = (path) => new URL(`#${path}`, location.href).href;

export const goToGame = (game, options) => go(`/game/${game.id}`, options);
