/** A tablet that falls asleep would miss its turn, or its next table. */

/** Until `signal` aborts. Browsers offer it only over HTTPS, and may refuse. */
export function keepTheScreenOn(signal) {
  let lock = null;
  let isAsking = false;

  async function hold() {
    if (isAsking || document.hidden || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    isAsking = false;
    if (signal.aborted) lock?.release();
  }

  // The lock is lost whenever the page is hidden, and Safari grants it only in answer to a tap.
  for (const type of ["visibilitychange", "click"]) {
    document.addEventListener(type, hold, { signal });
  }
  signal.addEventListener("abort", () => lock?.release());
  hold();
}
