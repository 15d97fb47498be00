/** The routes of tournaments, and following one. */

import { stayInTouch } from "../sdk/stream.js";
import { poll } from "../waiting.js";
import { call, client, get, post } from "./requests.js";

const WITHOUT_A_STREAM_MS = 2000;
/** The stream gathers joins and scores, and the organiser's screen should not wait for that. */
const ORGANISER_MS = 2000;
/** An erasure after the end changes no tournament, so no stream tells that a name has gone. */
const NAMES_MS = 30_000;

const of = (id, rest = "") => `tournaments/${encodeURIComponent(id)}${rest}`;

export const mine = async () => (await get("tournaments", { limit: 10 })).items;
export const create = (setup) => post("tournaments", setup);
export const join = (code) => post("tournaments/join", { code });
export const tournament = (id) => get(of(id));
export const start = (id) => post(of(id, "/start"));
export const nextRound = (id, round) => post(of(id, "/next-round"), { round });
export const finish = (id) => post(of(id, "/finish"));
export const enter = (id) => post(of(id, "/join"));
export const changeEntrant = (id, playerId, body) =>
  call("PATCH", of(id, `/players/${playerId}`), { body });
export const removeEntrant = (id, playerId) => call("DELETE", of(id, `/players/${playerId}`));
export const leave = (id) => post(of(id, "/leave"));
export const cancel = (id) => post(of(id, "/cancel"));

/** Calls `learn` with each new state. Rejects if access is lost for good. */
export async function follow({ id, result }, signal, learn, organises) {
  const live = new AbortController();
  const hear = (latest) => {
    if (latest.result) live.abort();
    learn(latest);
  };
  const look = async () => hear(await tournament(id));
  const open = () => ({ path: of(id, "/stream"), listeners: { tournament: hear } });

  poll(organises && !result ? ORGANISER_MS : NAMES_MS, signal, look);
  signal.addEventListener("abort", () => live.abort());
  if (result) return;
  await stayInTouch(client, { signal: live.signal, open, look, lookMs: WITHOUT_A_STREAM_MS });
}
