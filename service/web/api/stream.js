/** Following a game live, through lost networks and sleeping phones, with no gap and no repeat. */

import { pause } from "../waiting.js";
import { streamTicket } from "./routes.js";

const RECONNECT_MS = [0, 500, 1000, 2000, 5000];

/** EventSource hides heartbeats, so a dead connection looks like a quiet one. Replace both. */
const LONGEST_SILENCE_MS = 30_000;

/**
 * Calls `onBatch(events, game)` for everything after version `after`, until the game ends or
 * `signal` aborts. `onLink(up)` says whether we are in touch. Rejects if access is lost for good.
 */
export async function follow(id, { after, signal, onBatch, onLink }) {
  let failures = 0;
  let ended = false;

  function deliver(events, game) {
    failures = 0;
    after = events.at(-1)?.version ?? after;
    ended = game.status === "ended" && after >= game.version;
    onLink(true);
    onBatch(events, game);
  }

  while (!ended && !signal.aborted) {
    try {
      // EventSource would reconnect by itself, but with a ticket that may have expired.
      const { url } = await streamTicket(id);
      if (!signal.aborted) await listen(`${url}&include=game&after=${after}`, signal, deliver);
    } catch (problem) {
      if (!problem.passing) throw problem;
    }
    if (failures > 0 || !navigator.onLine) onLink(false);
    await pause(RECONNECT_MS[failures++] ?? RECONNECT_MS.at(-1));
  }
}

/** One connection. Resolves when it is over, or can no longer be trusted. */
function listen(url, signal, deliver) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    const listening = new AbortController();
    const events = [];
    let silence = setTimeout(hangUp, LONGEST_SILENCE_MS);

    function hangUp() {
      source.close();
      listening.abort();
      clearTimeout(silence);
      resolve();
    }

    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: listening.signal });

    on(source, "message", ({ data }) => events.push(JSON.parse(data)));
    on(source, "game", ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(hangUp, LONGEST_SILENCE_MS);
      deliver(events.splice(0), JSON.parse(data));
    });
    on(source, "error", hangUp);
    on(signal, "abort", hangUp);
    on(window, "offline", hangUp);
    on(document, "visibilitychange", () => document.hidden || hangUp());
  });
}
