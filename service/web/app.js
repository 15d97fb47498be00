/** Start-up and routing. The fragment names a screen; each screen is a function that builds one. */

import { rememberPortal } from "./embedding.js";
import { gameScreen, joinScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { myGamesScreen, publicTablesScreen } from "./screens/lists.js";
import { profileScreen } from "./screens/profile.js";
import { openExport, replayScreen } from "./screens/replay.js";
import { troubleScreen } from "./screens/trouble.js";
import { language } from "./text/index.js";
import { dismissToast } from "./ui/notices.js";

const SCREENS = new Map([
  ["game", gameScreen],
  ["join", joinScreen],
  ["tables", publicTablesScreen],
  ["games", myGamesScreen],
  ["me", profileScreen],
  ["replay", replayScreen],
]);

const main = document.querySelector("main");
let visit = new AbortController();

async function route() {
  rememberPortal();
  // Whatever the last screen still had running (a stream, a poll, a clock) stops with its signal.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;

  const [, name, id] = location.hash.split("/");
  const fail = (error) => show(troubleScreen(error, route), signal);
  try {
    show(await (SCREENS.get(name) ?? homeScreen)({ id, signal, fail }), signal);
  } catch (error) {
    fail(error);
  }
}

function show(screen, signal) {
  if (signal.aborted) return;
  dismissToast();
  document.querySelector("dialog")?.remove();
  main.replaceChildren(screen);
  scrollTo(0, 0);
  const first = screen.querySelector("[data-first-focus]");
  if (first) first.focus();
  else screen.querySelector("h1")?.focus({ preventScroll: true });
}

document.documentElement.lang = language;
addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  openExport(file);
});
route();
