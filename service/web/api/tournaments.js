/** The routes of tournaments, and following one. */

import { stayInTouch } from "../sdk/stream.js";
import { poll } from "../waiting.js";
import { client, get, post } from "./requests.js";

const WITHOUT_A_STREAM_MS = 2000;
/** A new name does not change a tournament, so its stream does not tell of it. */
const NAMES_MS = 5000;

const of = (id, rest = "") => `tournaments/${encodeURIComponent(id)}${rest}`;

export const mine = async () => (await get("tournaments", { limit: 10 })).items;
export const create = (setup) => post("tournaments", setup);
export const join = (code) => post("tournaments/join", { code });
export const tournament = (id) => get(of(id));
export const start = (id) => post(of(id, "/start"));
export const endRound = (id, round) => post(of(id, "/next-round"), { round });
export const leave = (id) => post(of(id, "/leave"));
export const cancel = (id) => post(of(id, "/cancel"));

/** Calls `learn` with each new state. Rejects if access is lost for good. */
export async function follow({ id, result }, signal, learn) {
  const live = new AbortController();
  const hear = (latest) => {
    if (latest.result) live.abort();
    learn(latest);
  };
  const look = async () => hear(await tournament(id));
  const open = () => ({ path: of(id, "/stream"), listeners: { tournament: hear } });

  poll(NAMES_MS, signal, look);
  signal.addEventListener("abort", () => live.abort());
  if (result) return;
  await stayInTouch(client, { signal: live.signal, open, look, lookMs: WITHOUT_A_STREAM_MS });
}
