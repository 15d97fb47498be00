/** Going from one screen to another. `app.js` builds the screen that the address names. */

/** A frame shares its history with the page around it, whose Back button is not ours to fill. */
export const framed = parent !== window;

/** With `replace`, the Back button skips the screen being left. */
export function go(path, { replace = false } = {}) {
  const inPlace = replace || framed || location.hash === `#${path}`;
  history[inPlace ? "replaceState" : "pushState"](history.state, "", linkTo(path));
  refresh();
}

/** Builds the present screen again. */
export const refresh = () => dispatchEvent(new HashChangeEvent("hashchange"));

export const linkTo = (path) => new URL(`#${path}`, location.href).href;

export const goToGame = (game, options) => go(`/game/${game.id}`, options);

/** Makes our links, and a new fragment that the parent sets, leave the parent's history alone. */
export function stayOutOfTheParentsHistory() {
  addEventListener("click", (event) => {
    const link = event.target.closest?.('a[href^="#/"]');
    if (!link) return;
    event.preventDefault();
    go(link.hash.slice(1));
  });
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "push" || !event.hashChange || !event.cancelable) return;
    event.preventDefault();
    setTimeout(() => location.replace(event.destination.url));
  });
}
