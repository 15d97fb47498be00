/** Keeping a stream open, through lost networks and sleeping phones. */

import { pause } from "../waiting.js";
import { worryAfter } from "./connection.js";
import { mayStream, tabs } from "./tabs.js";

const RECONNECT_MS = [0, 500, 1000, 2000, 5000];
/** A connection that is back within this time is not worth a word to the player. */
const UNNOTICED_MS = 2500;

/** EventSource hides heartbeats, so a dead connection looks like a quiet one. Replace both. */
const LONGEST_SILENCE_MS = 30_000;
/** Much sooner when the answer to a move has shown that events are on their way. */
const LONGEST_LAG_MS = 3000;

/**
 * Until `signal` aborts, passes each message to the listener of its name. `open()` answers a fresh
 * `{url, listeners}` for each connection. A tab that may not stream calls `look()` every `lookMs`
 * instead. Rejects if access is lost for good.
 */
export async function stayInTouch({ signal, open, look, lookMs, isBehind = () => false }) {
  let failures = 0;
  let stopWorrying = null;

  function inTouch() {
    stopWorrying?.();
    stopWorrying = null;
  }

  signal.addEventListener("abort", inTouch);
  while (!signal.aborted) {
    stopWorrying ??= worryAfter(UNNOTICED_MS, "lost");
    try {
      if (!mayStream()) {
        await look();
        inTouch();
        await pause(lookMs);
        continue;
      }
      // EventSource would reconnect by itself, but with a ticket that may have expired.
      const stream = await open();
      if (signal.aborted || !mayStream()) continue;
      if (await listen(stream, signal, isBehind, inTouch)) failures = 0;
    } catch (problem) {
      if (!problem.passing) {
        inTouch();
        throw problem;
      }
    }
    await pause(RECONNECT_MS[failures++] ?? RECONNECT_MS.at(-1));
  }
}

/** One connection. Resolves when it is over or can no longer be trusted, with whether it lasted. */
function listen({ url, listeners }, signal, isBehind, onOpen) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    const listening = new AbortController();
    const began = performance.now();
    let heardAt = began;
    const watchdog = setInterval(() => {
      const patience = isBehind() ? LONGEST_LAG_MS : LONGEST_SILENCE_MS;
      if (performance.now() - heardAt > patience) hangUp();
    }, 1000);

    function hangUp() {
      source.close();
      listening.abort();
      clearInterval(watchdog);
      resolve(performance.now() - began > UNNOTICED_MS);
    }

    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: listening.signal });

    for (const [name, listener] of Object.entries(listeners)) {
      on(source, name, ({ data }) => {
        heardAt = performance.now();
        listener(JSON.parse(data));
      });
    }
    on(source, "open", onOpen);
    on(source, "error", hangUp);
    on(signal, "abort", hangUp);
    on(tabs, "outranked", hangUp);
    on(window, "offline", hangUp);
    on(document, "visibilitychange", () => document.hidden || hangUp());
  });
}
