/**
 * Sharing connections between tabs.
 *
 * Over HTTP/1.1 a browser opens six connections to a host, for all its tabs and frames together.
 * If streams took them all, no move could be sent. So only the two tabs that were used last may
 * stream, two streams each at most, and the others poll.
 */

const STREAMING_TABS = 2;

const me = Math.random();
// Not Web Locks, which a page served over plain http does not have.
const channel = window.BroadcastChannel && new BroadcastChannel("rami:tabs");
const usedSince = new Set();

const mayStream = () => usedSince.size < STREAMING_TABS;

/** Fires "outranked" when this tab has to close its streams. */
export const tabs = Object.assign(new EventTarget(), { mayStream });

function claim() {
  usedSince.clear();
  channel?.postMessage({ tab: me, open: true });
}

channel?.addEventListener("message", ({ data: { tab, open } }) => {
  if (open) usedSince.add(tab);
  else usedSince.delete(tab);
  if (!mayStream()) tabs.dispatchEvent(new Event("outranked"));
});

for (const use of ["focus", "pointerdown", "keydown", "pageshow"]) addEventListener(use, claim);
document.addEventListener("visibilitychange", () => document.hidden || claim());
addEventListener("pagehide", () => channel?.postMessage({ tab: me, open: false }));
claim();
