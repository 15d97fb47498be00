/**
 * The table inside a portal's iframe or web view, opened as `#token=…&game=…`.
 *
 * The token moves from the address to `history.state`. That survives a reload, works where a frame
 * is refused storage, and is shared with no other frame or tab, so it never meets a guest's.
 */

import { framed } from "./navigation.js";

/** No frame plays this many games, so nothing that matters is forgotten. */
const GAMES_KEPT = 500;

const bridge = () =>
  window.webkit?.messageHandlers?.rami ?? window.ReactNativeWebView ?? window.RamiHost;

/**
 * What this frame remembers, through reloads and new tokens:
 * - `portal`: `{token, game, lang}` as the portal last gave them
 * - `player` and `path`: who was playing, and on which screen
 * - `series`: the game that the portal named, and its rematches
 * - `unfinished`: the games whose end the host has yet to hear of
 * - `told`: what the host has heard already
 */
export const memory = {
  ...{ portal: null, player: null, path: null, series: [], unfinished: [], told: [] },
  ...history.state,
};

takeFromAddress();

/** Null when the page was not opened by a portal. */
export const { portal } = memory;

/** A portal that names a game wants that table alone, with no way out to the lobby. */
export const hasLobby = !portal?.game;

export const hasHost = () => Boolean(framed || bridge());

export function keep(changes, path) {
  history.replaceState(Object.assign(memory, changes), "", path);
}

/** Adds an item to one of the memory's lists. Answers false if it was there already. */
export function keepOnce(list, item) {
  if (memory[list].includes(item)) return false;
  keep({ [list]: [...memory[list], item].slice(-GAMES_KEPT) });
  return true;
}

/** Goes to what the portal asked for, wherever the player was. */
export function startOver() {
  const { game } = memory.portal;
  const path = game ? `#/game/${encodeURIComponent(game)}` : "#/";
  keep({ path, series: game ? [game] : [] }, path);
}

function takeFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("token")) return false;
  const [token, game, lang] = ["token", "game", "lang"].map((name) => fragment.get(name));
  const before = memory.portal;
  const isSamePlace = game ? memory.series.includes(game) : !before?.game;
  keep({ portal: { token, game, lang } });
  if (before && before.token !== token && isSamePlace) keep({}, memory.path);
  else startOver();
  return true;
}

/**
 * To be called whenever the address changes, as each history entry has a state of its own.
 * Answers false if the page is about to reload.
 */
export function rememberPortal() {
  // A new token may be another player's, so the page starts afresh.
  if (takeFromAddress()) {
    location.reload();
    return false;
  }
  keep({ path: location.hash });
  return true;
}

export function tellHost(type, details = {}) {
  const message = { type: `rami.${type}`, ...details };
  // Any origin: the server's frame-ancestors has already chosen who may be our parent.
  if (framed) parent.postMessage(message, "*");
  bridge()?.postMessage(JSON.stringify(message));
}
