/** Calling a child, on whatever screen they are, to a table that needs them. */

import { myTables, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { hasLobby, hasShown } from "../embedding.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { link, roundButton } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { flagTheTab } from "../ui/page.js";
import { say } from "../ui/voice.js";
import { pause } from "../waiting.js";
import { awaitsMe, readyByItself } from "./ready.js";

/** If the child has a table open on another device, that one says ready, with its own entropy. */
const HEAD_START_MS = 1500;

const banner = document.getElementById("call");

/** The games that were dealt while the child was elsewhere, and that they have yet to look at. */
const justStarted = new Set();
const dismissed = new Set();
/** The tournament tables to which the child has been taken. If they leave one, they are called. */
const shownTo = new Set();

const isOnScreen = (game) => location.hash === `#/game/${game.id}`;
const isIn = ({ you, seats }) => !seats[you.seat].out;
export const hasPeople = ({ seats }) => seats.filter(({ kind }) => kind === "human").length > 1;
/** Untimed robots wait for ever, so a game left with them calls nobody. */
const isPressing = (game) =>
  isIn(game) && Boolean(hasPeople(game) || game.turn?.deadline || game.tournament_id);

const isPlaying = () => myTables().some((game) => game.turn && isPressing(game));
/** A portal that embeds one game is shown that game's rematches, and no other table. */
const mayCall = (game) => hasLobby || hasShown(game.rematch_of);

/** Call `reviewCalls` too, each time that the screen changes. */
export function answerMyTables() {
  onMyTables((game, before) => {
    if (game.status === "playing" && before?.status === "waiting") justStarted.add(game.id);
    reviewCalls();
  });
  document.addEventListener("visibilitychange", reviewCalls);
}

export function reviewCalls() {
  for (const game of myTables().filter(isOnScreen)) {
    justStarted.delete(game.id);
    shownTo.add(game.id);
  }
  const elsewhere = myTables().filter((game) => !isOnScreen(game) && mayCall(game));
  const next = elsewhere.find(isDueAtATournamentTable);
  if (next) return goToGame(next, { replace: location.hash.startsWith("#/tournament/") });

  // A tournament's clock must not start before the child is at the table.
  for (const game of elsewhere.filter((game) => awaitsMe(game) && !game.tournament_id)) {
    answerTheReadyCheck(game).catch(console.warn);
  }
  const call = elsewhere.map(callTo).find((call) => call && !dismissed.has(call.key));
  repaint(banner, call?.key, () => call && callView(call));
  flagTheTab(call && t.calls[call.reason]);
}

async function answerTheReadyCheck({ id }) {
  await pause(HEAD_START_MS);
  const game = myTables().find((table) => table.id === id);
  if (game && !isPlaying()) await readyByItself(game);
}

function isDueAtATournamentTable(game) {
  if (!game.tournament_id || !isIn(game)) return false;
  if (shownTo.has(game.id) && location.hash !== `#/tournament/${game.tournament_id}`) return false;
  // The last table's result is shown first, and a game with people is not walked out of.
  const busy = myTables().some((other) => isOnScreen(other) && other.turn && hasPeople(other));
  return !busy && !document.querySelector("[data-leads-on]");
}

function callTo(game) {
  const reason = reasonToCall(game);
  const moment = [game.id, reason, game.round, game.turn?.number, game.ready_by];
  return reason && { game, reason, key: moment.join(" ") };
}

function reasonToCall(game) {
  if (!isPressing(game)) return null;
  if (game.turn?.seat === game.you.seat) return "turn";
  if (justStarted.has(game.id)) return "started";
  if (!awaitsMe(game)) return null;
  // A result screen leads to its own rematch, or to the tournament's next table.
  if (document.querySelector(`[data-leads-on], [data-rematch="${game.id}"]`)) return null;
  if (game.rematch_of) return "rematch";
  return document.hidden || game.tournament_id || isPlaying() ? "full" : null;
}

function callView({ game, reason, key }) {
  async function dismiss() {
    dismissed.add(key);
    reviewCalls();
    // So that the others need not wait to learn that it is a no.
    if (reason === "rematch") await api.declineRematch(game.rematch_of);
  }

  say(t.calls[reason]);
  return h(
    ".call",
    link(".primary", "play", t.calls[reason], `/game/${game.id}`),
    roundButton("close", t.calls.notNow, dismiss),
  );
}
