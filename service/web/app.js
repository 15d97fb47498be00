/** Start-up and routing. The fragment names a screen; each screen is a function that builds one. */

import { watchConnection } from "./api/http.js";
import { watchMyTables } from "./api/my-tables.js";
import { watchGuest } from "./api/session.js";
import { classScreenAt, wakeTheTablet } from "./classes/screens.js";
import { progressScreen } from "./coach/progress.js";
import { reviewScreen } from "./coach/review.js";
import { rememberPortal } from "./embedding.js";
import { followHandovers, leaveOthersHistory } from "./handover.js";
import { framed, refresh, stayOutOfTheParentsHistory } from "./navigation.js";
import { answerMyTables, reviewCalls } from "./play/calls.js";
import { checkThePlayer, keepTheHostInformed, reportUnseenEndings } from "./play/host.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { myGamesScreen } from "./screens/my-games.js";
import { profileScreen } from "./screens/profile.js";
import { publicTablesScreen } from "./screens/public-tables.js";
import { acceptDroppedFiles, replayScreen } from "./screens/replay.js";
import { statsScreen } from "./screens/stats.js";
import { newTournamentScreen, tournamentScreen } from "./screens/tournament.js";
import { troubleScreen } from "./screens/trouble.js";
import { language, t } from "./text/index.js";
import { closeDialogs } from "./ui/dialogs.js";
import { ignoreDoubleTaps } from "./ui/double-taps.js";
import { moveFocus } from "./ui/focus.js";
import { dismissToast, showConnection, toast } from "./ui/notices.js";
import { hush } from "./ui/voice.js";

const SCREENS = new Map([
  ["game", gameScreen],
  ["join", joinScreen],
  ["tables", publicTablesScreen],
  ["games", myGamesScreen],
  ["stats", statsScreen],
  ["tournaments", newTournamentScreen],
  ["tournament", tournamentScreen],
  ["me", profileScreen],
  ["replay", replayScreen],
  ["review", reviewScreen],
  ["progress", progressScreen],
]);

const main = document.querySelector("main");
let visit = new AbortController();

async function route() {
  // Whatever the last screen still had running (a stream, a poll, a clock) stops with its signal.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  // That screen stays in view until the next is ready, but a tap on it must not start anything.
  main.inert = true;
  closeDialogs();
  dismissToast();
  hush();
  leaveOthersHistory();
  if (!rememberPortal()) return;

  try {
    await checkThePlayer();
    if (signal.aborted) return;
    const [, name, id, part] = location.hash.split("/");
    const screen = classScreenAt(name, id) ?? SCREENS.get(name) ?? homeScreen;
    show(await screen({ id, part, signal, fail }), signal);
  } catch (error) {
    fail(error);
  }

  function fail(error) {
    if (signal.aborted) return;
    closeDialogs();
    show(troubleScreen(error), signal);
    visit.abort();
  }
}

function show(screen, signal) {
  if (signal.aborted) return;
  main.replaceChildren(screen);
  main.inert = false;
  scrollTo(0, 0);
  moveFocus(screen.querySelector("[data-first-focus]") ?? screen.querySelector("h1"));
  watchMyTables();
  reviewCalls();
  reportUnseenEndings();
}

document.documentElement.lang = language;
followHandovers();
wakeTheTablet();
ignoreDoubleTaps();
if (framed) stayOutOfTheParentsHistory();
acceptDroppedFiles();
answerMyTables();
keepTheHostInformed();
watchConnection(showConnection);
watchGuest(({ erased }) => {
  refresh();
  if (erased) toast(t.problems.erased);
});
addEventListener("hashchange", route);
route();
