/**
 * The table inside a portal's iframe or web view, opened as `#token=…&game=…`.
 *
 * The token moves from the address to `history.state`. That survives a reload, works where a frame
 * is refused storage, and is shared with no other frame or tab, so it never meets a guest's.
 */

import { framed } from "./navigation.js";

/**
 * `{token, game, lang}` as the portal gave them, or null when the page was not opened by a portal.
 * `path` is the screen last shown, and `told` lists what the portal has heard already.
 */
export const portal = takeFromAddress(null) ?? history.state?.portal ?? null;

/** A portal that names a game wants that table alone, with no way out to the lobby. */
export const hasLobby = !portal?.game;

function takeFromAddress(before) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("token")) return null;
  const [token, game, lang] = ["token", "game", "lang"].map((name) => fragment.get(name));
  // With only the token renewed, the player goes on from where they were, perhaps in a rematch.
  const renewed = game && before?.game === game && before.token !== token;
  const start = { path: game ? `#/game/${encodeURIComponent(game)}` : "#/", told: [] };
  const opened = { ...(renewed ? before : start), token, game, lang };
  history.replaceState({ portal: opened }, "", opened.path);
  return opened;
}

/**
 * To be called whenever the address changes, as each history entry has a state of its own.
 * Answers false if the page is about to reload.
 */
export function rememberPortal() {
  // A new token may be another player's, so the page starts afresh.
  if (takeFromAddress(portal)) {
    location.reload();
    return false;
  }
  if (portal) history.replaceState({ portal: Object.assign(portal, { path: location.hash }) }, "");
  return true;
}

export function tellHost(type, details = {}) {
  const message = { type: `rami.${type}`, ...details };
  // Any origin: the server's frame-ancestors has already chosen who may be our parent.
  if (framed) parent.postMessage(message, "*");
  const bridge =
    window.webkit?.messageHandlers?.rami ?? window.ReactNativeWebView ?? window.RamiHost;
  bridge?.postMessage(JSON.stringify(message));
}

/** Whether the portal opened this game, or has been told of it. */
export const hasShown = (id) =>
  Boolean(id) && (portal.game === id || portal.told.some((news) => news.includes(`"${id}"`)));

/** Not again after a reload, a look at the replay or a renewed token. */
export function tellHostOnce(type, details) {
  const news = JSON.stringify([type, details]);
  if (portal?.told?.includes(news)) return;
  if (portal) {
    portal.told = [...(portal.told ?? []), news];
    history.replaceState({ portal }, "");
  }
  tellHost(type, details);
}
