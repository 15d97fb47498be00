/** Waiting between two tries. */

const FIRST_BACK_OFF_MS = 300;
const LONGEST_BACK_OFF_MS = 5000;
/** A timer that is set for longer goes off at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** In a browser, calls `listener` when the network changes or the page comes back into view. */
export function onWaking(signal, listener) {
  if (!globalThis.document) return;
  addEventListener("online", listener, { signal });
  addEventListener("offline", listener, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}

/** Cut short by `signal`, and by a browser's waking if it is `light`. */
export function sleep(ms, signal, { light = false } = {}) {
  return new Promise((resolve) => {
    const asleep = new AbortController();
    const timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));

    function wake() {
      clearTimeout(timer);
      asleep.abort();
      signal?.removeEventListener("abort", wake);
      resolve();
    }

    signal?.addEventListener("abort", wake);
    if (light) onWaking(asleep.signal, wake);
    if (signal?.aborted) wake();
  });
}

/**
 * Waits for as long as the server asked, and then longer with each failure. Part of that is left
 * to chance, so that a class whose server was away does not come back in the same instant.
 */
export async function backOff(failures, problem, signal) {
  if (problem?.retryAfterMs) await sleep(problem.retryAfterMs, signal);
  const longest = Math.min(LONGEST_BACK_OFF_MS, FIRST_BACK_OFF_MS * 2 ** failures);
  await sleep((longest * (1 + Math.random())) / 2, signal, { light: true });
}
