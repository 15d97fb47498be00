/** Keeping a stream open, through lost networks, restarted servers and sleeping phones. */

import { readMessages } from "./messages.js";
import { backOff, onWaking, sleep } from "./waiting.js";
import { loopOver } from "./wakeup.js";

/** A connection that is back within this time is not worth a word to the player. */
const UNNOTICED_MS = 2500;

const LONGEST_OPENING_MS = 10_000;
/** Two heartbeats missed, and some slack. */
const LONGEST_SILENCE_MS = 35_000;
/** Much sooner when the answer to a move has shown that messages are on their way. */
const LONGEST_LAG_MS = 3000;

/**
 * Until `signal` aborts, passes each message to the listener of its name. `open()` answers a fresh
 * `{path, query, listeners}` for each connection. While the client's `sharing` allows no stream, it
 * calls `look()` every `lookMs` instead. Rejects if access is lost for good.
 */
export function stayInTouch(client, { signal: outer, open, look, lookMs, isBehind = () => false }) {
  const { transport, sharing } = client;
  const mayStream = () => sharing?.mayStream() ?? true;
  let stopWorrying = null;

  function inTouch() {
    stopWorrying?.();
    stopWorrying = null;
  }

  return transport.within(outer, async (signal) => {
    signal.addEventListener("abort", inTouch);
    for (let failures = 0; !signal.aborted;) {
      stopWorrying ??= transport.troubles.worryAfter(UNNOTICED_MS, "lost");
      let openedAt = Infinity;
      let failure = null;
      try {
        if (!mayStream()) {
          await look();
          inTouch();
          await sleep(lookMs, signal, { light: true });
          continue;
        }
        const stream = await open();
        if (!mayStream()) continue;
        await listen(client, stream, signal, isBehind, () => {
          openedAt = performance.now();
          inTouch();
        });
      } catch (problem) {
        if (!problem.passing && !signal.aborted) throw problem;
        failure = problem;
      }
      if (performance.now() - openedAt > UNNOTICED_MS) failures = 0;
      else await backOff(failures++, failure, signal);
    }
  });
}

/** One connection, until it is over or can no longer be trusted. */
function listen({ transport, session, sharing }, stream, outer, isBehind, onOpen) {
  return transport.within(outer, async (signal, hangUp) => {
    if (signal.aborted) return;
    let longestSilence = LONGEST_OPENING_MS;
    let heardAt = performance.now();
    let levelAt = heardAt;
    const watchdog = setInterval(() => {
      const now = performance.now();
      if (!isBehind()) levelAt = now;
      const lag = now - Math.max(heardAt, levelAt);
      if (now - heardAt > longestSilence || lag > LONGEST_LAG_MS) hangUp();
    }, 500);
    signal.addEventListener("abort", () => clearInterval(watchdog));
    sharing?.addEventListener("outranked", hangUp, { signal });
    onWaking(signal, hangUp);

    const { path, query, listeners } = stream;
    const request = { query, signal, headers: { Accept: "text/event-stream" } };
    const response = await session.authorize((token) =>
      transport.open(path, { ...request, token }),
    );
    if (response.status === 204) return;
    longestSilence = LONGEST_SILENCE_MS;
    onOpen();

    // Reading goes on while a listener is busy. In some Safaris, what arrives when no read is
    // waiting is held back until more comes: https://bugs.webkit.org/show_bug.cgi?id=322545
    const onBytes = () => (heardAt = performance.now());
    const read = (give) => transport.orOffline(readMessages(response.body, give, onBytes));
    for await (const { name, data } of loopOver(read)) {
      if (signal.aborted) return;
      await listeners[name]?.(JSON.parse(data));
    }
  });
}
