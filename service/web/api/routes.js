/** The routes of the public API that the web table uses. */

import { asShown } from "../game/strangers.js";
import { sendAsPlayer } from "./session.js";

const call = async (...request) => (await sendAsPlayer(...request)).body;
const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
const post = (path, body = {}) => call("POST", path, { body, idempotent: true });
const change = (path, body) => post(path, body).then(asShown);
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

export async function games(query) {
  const page = await get("games", query);
  return { ...page, items: page.items.map(asShown) };
}

export const createGame = (setup) => change("games", setup);
export const quickPlay = (level, players) => change("quick-play", { level, players });
export const joinByCode = (code) =>
  change(`invites/${encodeURIComponent(code)}/join`).catch(meaning("not_found", "unknown_code"));

export const game = (id) => get(ofGame(id)).then(asShown);
export const exportOf = (id) => get(ofGame(id, "/export"));
export const events = (id, query) => get(ofGame(id, "/events"), query);
export const streamTicket = (id) => call("POST", ofGame(id, "/stream-tickets"));

export const join = (id) => change(ofGame(id, "/join"));
export const leave = (id) => change(ofGame(id, "/leave"));
export const start = (id, difficulty) => change(ofGame(id, "/start"), { fill_with: difficulty });
export const resign = (id) => change(ofGame(id, "/resign"));
export const rematch = (id) =>
  change(ofGame(id, "/rematch")).catch(meaning("forbidden", "player_gone"));

/** `draw`, `discard` or `rami`. A move that arrives late is refused, not played on a later turn. */
export const move = ({ id, version }, kind, choice) =>
  change(ofGame(id, `/${kind}`), { ...choice, expected_version: version });

/** `{game, etag}`. The game is null while `known` is still its ETag. */
export async function gameIfChanged(id, known) {
  const { body, etag } = await sendAsPlayer("GET", ofGame(id), { etag: known });
  return { game: body && asShown(body), etag };
}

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
