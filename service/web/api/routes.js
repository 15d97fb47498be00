/** The routes of players and games that the web table uses. */

import { portal } from "../embedding.js";
import { call, get, post } from "./requests.js";
import { sendAsPlayer } from "./session.js";

const ofGame = (id, rest = "") => `games/${encodeURIComponent(id)}${rest}`;

/** Where a general code can only mean one thing, the player is told that thing. */
const meaning = (general, precise) => (problem) => {
  if (problem.code === general) problem.code = precise;
  throw problem;
};

export const me = () => get("players/me");
export const rename = (name) =>
  call("PATCH", "players/me", { body: { name } }).catch(meaning("invalid_request", "bad_name"));
export const myStats = () => get("players/me/stats");
export const myStreamTicket = () => call("POST", "players/me/stream-tickets");
export const eraseMe = () => call("DELETE", "players/me");

export const games = (query) => get("games", query);

export async function myLiveGames() {
  const having = (status) => games({ player_id: "me", status, limit: 100 });
  const pages = await Promise.all([having("waiting"), having("playing")]);
  return pages.flatMap(({ items }) => items).filter(({ you, result }) => you && !result);
}

/** Asks for the ready check. On a join, it only says that this client knows how to answer one. */
const READY_CHECK = { start: "when_ready" };

/** Guests always have the ready check. A portal's players have it if the portal requires it. */
export function createGame(setup, { require_ready }) {
  const options = { ...setup.options, ...((!portal || require_ready) && READY_CHECK) };
  return post("games", { ...setup, options });
}

export const quickPlay = (level, players) =>
  post("quick-play", { level, players, ...READY_CHECK });
export const joinByCode = (code) =>
  post(`invites/${encodeURIComponent(code)}/join`, READY_CHECK).catch(
    meaning("not_found", "unknown_code"),
  );

export const game = (id) => get(ofGame(id));
export const exportOf = (id) => get(ofGame(id, "/export"));
export const events = (id, query) => get(ofGame(id, "/events"), query);
export const presence = (id) => get(ofGame(id, "/presence"));
export const streamTicket = (id) => call("POST", ofGame(id, "/stream-tickets"));

export const join = (id) => post(ofGame(id, "/join"), READY_CHECK);
export const ready = (id, entropy) => post(ofGame(id, "/ready"), { entropy });
export const leave = (id) => post(ofGame(id, "/leave"));
export const start = (id, difficulty) => post(ofGame(id, "/start"), { fill_with: difficulty });
export const resign = (id) => post(ofGame(id, "/resign"));
export const rematch = (id, withCheck) =>
  post(ofGame(id, "/rematch"), withCheck ? READY_CHECK : {})
    .catch(meaning("forbidden", "player_gone"))
    .catch(meaning("not_found", "already_started"));
export const declineRematch = (id) => call("DELETE", ofGame(id, "/rematch"));

/** `draw`, `discard` or `rami`. A move that arrives late is refused, not played on a later turn. */
export const move = ({ id, version }, kind, choice) =>
  post(ofGame(id, `/${kind}`), { ...choice, expected_version: version });

/** `{game, etag}`. The game is null while `known` is still its ETag. */
export async function gameIfChanged(id, known) {
  const { body, etag } = await sendAsPlayer("GET", ofGame(id), { etag: known });
  return { game: body, etag };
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
