/** A tablet that falls asleep between two tables would miss the next. */

/** Until `signal` aborts. Browsers offer it only over HTTPS, and may refuse. */
export function keepTheScreenOn(signal) {
  async function hold() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }

  // The lock is lost whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
