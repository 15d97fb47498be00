/** The routes of players and games that the web table uses. */

import { portal } from "../embedding.js";
import { ofGame } from "../sdk/paths.js";
import { READY_CHECK } from "../sdk/ready.js";
import { call, client, get, post } from "./requests.js";

/** Where a general code can only mean one thing, the player is told that thing. */
const meaning = (general, precise) => (problem) => {
  if (problem.code === general) problem.code = precise;
  throw problem;
};

export const me = () => get("players/me");
export const rename = (name) =>
  call("PATCH", "players/me", { body: { name } }).catch(meaning("invalid_request", "bad_name"));
export const myStats = () => get("players/me/stats");
export const eraseMe = () => call("DELETE", "players/me");

export const games = (query) => get("games", query);

/** Guests always have the ready check. A portal's players have it if the portal requires it. */
export function createGame(setup, { require_ready }) {
  const options = { ...setup.options, ...((!portal || require_ready) && READY_CHECK) };
  return post("games", { ...setup, options });
}

export const quickPlay = (level, players) => post("quick-play", { level, players, ...READY_CHECK });
export const joinByCode = (code) =>
  post(`invites/${encodeURIComponent(code)}/join`, READY_CHECK).catch(
    meaning("not_found", "unknown_code"),
  );

export const game = (id) => get(ofGame(id));
/** Null for a game that is not the player's to see, such as a rematch that began without them. */
export const gameIfSeen = (id) =>
  game(id).catch((problem) => (problem.code === "not_found" ? null : Promise.reject(problem)));
export const exportOf = (id) => get(ofGame(id, "/export"));
export const events = (id, query) => get(ofGame(id, "/events"), query);

export const join = (id) => post(ofGame(id, "/join"), READY_CHECK);
export const ready = (id, entropy, version) => client.ready(id, entropy, version);
export const leave = (id) => post(ofGame(id, "/leave"));
export const start = (id, difficulty) => client.start(id, difficulty);
export const resign = (id) => client.resign(id);
export const rematch = (id, withCheck) =>
  post(ofGame(id, "/rematch"), withCheck ? READY_CHECK : {})
    .catch(meaning("forbidden", "player_gone"))
    .catch(meaning("not_found", "already_started"));
export const declineRematch = (id) => call("DELETE", ofGame(id, "/rematch"));
export const move = (game, kind, choice) => client.move(game, kind, choice);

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
