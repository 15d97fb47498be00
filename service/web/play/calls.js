/** Calling a child, on whatever screen they are, to a table that needs them. */

import { myTables, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { isDueAt, isOnScreen, maySayReadyFromAfar, reasonToCall } from "../game/my-seats.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { link, roundButton } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { flagTheTab } from "../ui/page.js";
import { aloud } from "../ui/voice.js";
import { pause } from "../waiting.js";
import { concernsTheHost } from "./host.js";
import { sayReady } from "./ready.js";

/** If the child has a table open on another device, that one says ready, with its own entropy. */
const HEAD_START_MS = 1500;

const banner = document.getElementById("call");

const dismissed = new Set();
const visited = new Map();
let lastShown = null;

/** Call `reviewCalls` too, each time that the screen changes. */
export function answerMyTables() {
  onMyTables(reviewCalls);
  document.addEventListener("visibilitychange", reviewCalls);
}

/** For each new state of the game on screen. */
export function noteShown(game) {
  lastShown = game;
  visited.set(game.id, game.status);
  reviewCalls();
}

function present() {
  const address = location.hash;
  const tables = myTables();
  const shown = [lastShown, ...tables].find((game) => game && isOnScreen(game, address));
  return { tables, address, shown, visited, isHidden: document.hidden };
}

const elsewhere = ({ tables, address }) =>
  tables.filter((game) => !isOnScreen(game, address) && concernsTheHost(game));

export function reviewCalls() {
  const now = present();
  const games = elsewhere(now);
  const next = games.find((game) => isDueAt(game, now));
  if (next) {
    visited.set(next.id, next.status);
    return goToGame(next, { replace: now.address.startsWith("#/tournament/") });
  }
  if (games.some((game) => maySayReadyFromAfar(game, now))) sayReadySoon().catch(console.warn);

  const call = games.map((game) => callTo(game, now)).find((it) => it && !dismissed.has(it.key));
  repaint(banner, call?.key, () => call && callView(call));
  flagTheTab(call && t.calls[call.reason]);
}

async function sayReadySoon() {
  await pause(HEAD_START_MS);
  const now = present();
  const game = elsewhere(now).find((each) => maySayReadyFromAfar(each, now));
  if (game) await sayReady(game);
}

function callTo(game, now) {
  const reason = reasonToCall(game, now);
  const moment = reason === "turn" ? [game.round, game.turn.number] : game.ready_by;
  return reason && { game, reason, key: `${game.id} ${reason} ${moment}` };
}

function callView({ game, reason, key }) {
  async function dismiss() {
    dismissed.add(key);
    reviewCalls();
    // So that the others need not wait to learn that it is a no.
    if (reason === "rematch") await api.declineRematch(game.rematch_of);
  }

  const picture = reason === "rematch" ? "again" : "play";
  return h(
    ".call",
    aloud(link(".primary", picture, t.calls[reason], `/game/${game.id}`)),
    roundButton("close", t.calls.notNow, dismiss),
  );
}
