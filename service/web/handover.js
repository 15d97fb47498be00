/**
 * Giving this device to the next child. What is stored is forgotten and the page is loaded again,
 * which ends its streams and drops all that any module holds, with no list of them to keep up.
 */

import { send } from "./api/http.js";
import { keep, portal } from "./embedding.js";
import { linkTo } from "./navigation.js";
import { forgetAllBut, recall, remember, watchOtherTabs } from "./storage.js";
import { t } from "./text/index.js";
import { fill, h } from "./ui/dom.js";
import { silence } from "./ui/voice.js";
import { pause } from "./waiting.js";

const RETRY_MS = 2000;

/** How many times the device had changed hands when this page was loaded. */
const sitting = recall("sitting") ?? 0;
let isLeaving = false;

/** `keeping` names what is the device's and not the child's. The promise is never settled. */
export function handOver({ keeping = [], path = "/" } = {}) {
  if (!isLeaving) {
    forgetAllBut(...keeping);
    remember("sitting", sitting + 1);
    startAfresh(path);
  }
  return new Promise(() => {});
}

async function startAfresh(path) {
  isLeaving = true;
  // Loading takes a moment, and a browser's voice goes on speaking through it.
  silence();
  const note = h("p.centred", { role: "status" });
  fill(document.body, h("img.loading", { src: "web/art/chameleon.svg", alt: "Rami" }), note);
  // While the server is away, a reload would leave the child on the browser's own error page.
  while (!(await send("GET", "levels", { patienceMs: 0 }).catch(() => false))) {
    fill(note, t.problems.offline);
    await pause(RETRY_MS);
  }
  history.replaceState(null, "", linkTo(path));
  location.reload();
}

/** The device's other tabs change hands with it, even one that comes back from a freeze. */
export function followHandovers() {
  if (portal) return;
  const check = () => !isLeaving && (recall("sitting") ?? 0) !== sitting && startAfresh("/");
  watchOtherTabs("sitting", check);
  addEventListener("pageshow", check);
  // Going back from one child's home to another's changes no address.
  addEventListener("popstate", leaveOthersHistory);
}

/**
 * To be called whenever the address changes. A page cannot empty its history, so each entry is
 * marked with whose it is, and going back to the last child's leads home.
 */
export function leaveOthersHistory() {
  if (portal) return;
  const isAnothers = (history.state?.sitting ?? sitting) !== sitting;
  keep({ sitting }, isAnothers ? linkTo("/") : undefined);
}
