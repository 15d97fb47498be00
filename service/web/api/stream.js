/** Following a game live, through lost networks and sleeping phones, with no gap and no repeat. */

import { pause } from "../waiting.js";
import { Problem } from "./http.js";
import * as api from "./routes.js";

const RECONNECT_MS = [0, 500, 1000, 2000, 5000];
/** A connection that is back within this time is not worth a word to the player. */
const UNNOTICED_MS = 2500;

/** EventSource hides heartbeats, so a dead connection looks like a quiet one. Replace both. */
const LONGEST_SILENCE_MS = 30_000;
/** Much sooner when the answer to a move has shown that events are on their way. */
const LONGEST_LAG_MS = 3000;

/**
 * Calls `onBatch(events, game)` for everything after the event `last`, until the game ends or
 * `signal` aborts. `onLink(up)` says whether we are in touch. Rejects if access is lost for good,
 * or with `version_conflict` if the game has to be fetched afresh.
 */
export async function follow(id, { last, latestVersion, signal, onBatch, onLink }) {
  let failures = 0;
  let ended = false;
  let worry = null;
  const patience = () => (latestVersion() > last.version ? LONGEST_LAG_MS : LONGEST_SILENCE_MS);

  function deliver(events, game) {
    failures = 0;
    last = events.at(-1) ?? last;
    ended = last.type === "ended";
    clearTimeout(worry);
    worry = null;
    onLink(true);
    onBatch(events, game);
  }

  signal.addEventListener("abort", () => (ended = true));
  while (!ended) {
    worry ??= setTimeout(() => onLink(false), UNNOTICED_MS);
    try {
      // EventSource would reconnect by itself, but with a ticket that may have expired.
      await requireInLog(id, last);
      const { url } = await api.streamTicket(id);
      const resumed = `${url}&include=game&after=${last.version}`;
      if (!ended) await listen(resumed, signal, deliver, patience);
    } catch (problem) {
      if (!problem.passing) throw problem;
    }
    await pause(RECONNECT_MS[failures++] ?? RECONNECT_MS.at(-1));
  }
}

/** After a failover or a restore, the server's log may no longer hold what we have seen. */
async function requireInLog(id, { version, hash }) {
  const { items } = await api.events(id, { after: version - 1, limit: 1 });
  if (items[0]?.hash !== hash) throw new Problem({ code: "version_conflict", status: 409 });
}

/** One connection. Resolves when it is over, or can no longer be trusted. */
function listen(url, signal, deliver, patience) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    const listening = new AbortController();
    const events = [];
    let heardAt = performance.now();
    const watchdog = setInterval(() => performance.now() - heardAt > patience() && hangUp(), 1000);

    function hangUp() {
      source.close();
      listening.abort();
      clearInterval(watchdog);
      resolve();
    }

    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: listening.signal });

    on(source, "message", ({ data }) => events.push(JSON.parse(data)));
    on(source, "game", ({ data }) => {
      heardAt = performance.now();
      deliver(events.splice(0), JSON.parse(data));
    });
    on(source, "error", hangUp);
    on(signal, "abort", hangUp);
    on(window, "offline", hangUp);
    on(document, "visibilitychange", () => document.hidden || hangUp());
  });
}
