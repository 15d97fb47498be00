/** Letting time pass. */

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs `look` every `ms` while the page is in view. A look that fails is made up for by the next. */
export async function poll(ms, signal, look) {
  for (await pause(ms); !signal.aborted; await pause(ms)) {
    if (!document.hidden) await look().catch(console.warn);
  }
}
