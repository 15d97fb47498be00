/**
 * The table inside a portal's iframe or web view, opened as `#token=…&game=…`.
 *
 * The token moves from the address to `history.state`. That survives a reload, works where a frame
 * is refused storage, and is shared with no other frame or tab, so it never meets a guest's.
 */

/** `{token, game, lang}`, or null when the page was not opened by a portal. */
export const portal = takeFromAddress() ?? history.state?.portal ?? null;

/** A portal that names a game wants that table alone, with no way out to the lobby. */
export const hasLobby = !portal?.game;

function takeFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("token")) return null;
  const [token, game, lang] = ["token", "game", "lang"].map((name) => fragment.get(name));
  const opened = { token, game, lang };
  history.replaceState({ portal: opened }, "", game ? `#/game/${encodeURIComponent(game)}` : "#/");
  return opened;
}

/** To be called whenever the address changes, as each history entry has a state of its own. */
export function rememberPortal() {
  // A new token may be another player's: start afresh rather than carry anything over.
  if (takeFromAddress()) location.reload();
  else if (portal) history.replaceState({ portal }, "");
}

export function tellHost(type, details = {}) {
  const message = { type: `rami.${type}`, ...details };
  // Any origin: the server's frame-ancestors has already chosen who may be our parent.
  if (parent !== window) parent.postMessage(message, "*");
  const bridge =
    window.webkit?.messageHandlers?.rami ?? window.ReactNativeWebView ?? window.RamiHost;
  bridge?.postMessage(JSON.stringify(message));
}
