/** The routes of the public API that the web table uses. */

import { sendAsPlayer } from "./session.js";

const call = async (...request) => (await sendAsPlayer(...request)).body;
const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
const post = (path, body = {}) => call("POST", path, { body, idempotent: true });
const ofGame = (id, rest = "") => `games/${encodeURIComponent(id)}${rest}`;

/** Where a general code can only mean one thing, the player is told that thing. */
const meaning = (general, precise) => (problem) => {
  if (problem.code === general) problem.code = precise;
  throw problem;
};

export const me = () => get("players/me");
export const rename = (name) =>
  call("PATCH", "players/me", { body: { name } }).catch(meaning("invalid_request", "bad_name"));
export const eraseMe = () => call("DELETE", "players/me");

export const games = (query) => get("games", query);
export const createGame = (setup) => post("games", setup);
export const quickPlay = (level, players) => post("quick-play", { level, players });
export const joinByCode = (code) =>
  post(`invites/${encodeURIComponent(code)}/join`).catch(meaning("not_found", "unknown_code"));

export const game = (id) => get(ofGame(id));
export const gameIfChanged = (id, etag) => sendAsPlayer("GET", ofGame(id), { etag });
export const exportOf = (id) => get(ofGame(id, "/export"));
export const events = (id, query) => get(ofGame(id, "/events"), query);
export const streamTicket = (id) => call("POST", ofGame(id, "/stream-tickets"));

export const join = (id) => post(ofGame(id, "/join"));
export const leave = (id) => post(ofGame(id, "/leave"));
export const start = (id, difficulty) => post(ofGame(id, "/start"), { fill_with: difficulty });
export const resign = (id) => post(ofGame(id, "/resign"));
export const rematch = (id) =>
  post(ofGame(id, "/rematch")).catch(meaning("forbidden", "player_gone"));

/** `draw`, `discard` or `rami`. A move that arrives late is refused, not played on a later turn. */
export const move = ({ id, version }, kind, choice) =>
  post(ofGame(id, `/${kind}`), { ...choice, expected_version: version });

/** The events that led to this view of a game. */
export async function history({ id, version }) {
  const log = [];
  while (log.length < version) {
    const { items } = await events(id, { after: log.length });
    if (!items.length) break;
    log.push(...items);
  }
  return log.slice(0, version);
}
