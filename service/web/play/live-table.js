/** The table during play. It shows one event at a time, at a pace that a child can follow. */

import * as api from "../api/routes.js";
import { t } from "../text/index.js";
import { createBoard } from "../ui/board.js";
import { celebration } from "../ui/celebration.js";
import { button, confirmed, roundButton } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { fill, h, repaint } from "../ui/dom.js";
import { chameleon } from "../ui/icons.js";
import { namer, narrate } from "../ui/narration.js";
import { announce } from "../ui/notices.js";
import { heading, topBar } from "../ui/page.js";
import { pause } from "../waiting.js";
import { ending } from "./ending.js";
import { steerWithKeyboard } from "./keyboard.js";
import { createMoves } from "./moves.js";

/** Events that the Chameleon reads out, and for how long. */
const NEWS_MS = { reshuffled: 1100, timed_out: 1300, forfeited: 1600, stalemate: 2500 };
const THINKING_MS = 800;

/** A round's first turn has 5 s more on its clock, which covers this and the deal. */
const CELEBRATION_MS = 3800;

export function createLiveTable({ game, signal, learn }) {
  const mine = game.you?.seat;
  let table = null;
  let news = null;

  const moves = createMoves({ learn, onChange: paintTurn });
  const speech = h("p.speech", { role: "status" });
  const countdown = createCountdown(game.options.turn_seconds, signal, () => {
    if (table.turn.seat === mine) announce(t.hurry);
  });
  const board = createBoard({
    players: game.seats.length,
    near: mine ?? 0,
    middle: h(
      ".prompt",
      chameleon(),
      h(".bubble", speech, countdown.element),
      game.you && game.options.declare === "manual" && moves.ramiButton,
    ),
    faceUp: (seat) => seat === mine,
    controls: game.you && moves,
  });
  const keyboard = steerWithKeyboard(board.element);
  const title = heading();
  const resignButton = roundButton("flag", t.resign.yes, resign);
  const felt = h(".felt", topBar(title, resignButton), board.element);
  const overlay = h(".overlay");

  const names = () => game.seats.map((seat) => seat.name);
  const name = (seat) => namer(table, names())(seat);

  async function resign() {
    if (await confirmed(t.resign)) learn(await api.resign(game.id));
  }

  function prompt() {
    const { turn } = table;
    if (!turn) return "…";
    if (turn.seat !== mine) return t.turnOf(name(turn.seat));
    return moves.advice() ?? (turn.drawn ? t.yourDiscard : t.yourDraw);
  }

  function paintTurn() {
    const yours = mine !== undefined && table.turn?.seat === mine;
    const words = news ?? prompt();
    repaint(speech, words, () => words);
    felt.classList.toggle("your-turn", yours);
    document.title = yours ? `${t.yourTurn} · Rami` : "Rami";
    resignButton.hidden = !game.you || table.seats[mine].out || Boolean(table.result);
    countdown.runUntil(table.turn?.deadline);
    moves.mark(board.element);
    keyboard.keepFocus();
  }

  function cover(panel) {
    fill(overlay, panel);
    felt.inert = Boolean(panel);
    panel?.querySelector("h2").focus();
  }

  async function celebrateRound({ seat }) {
    await new Promise((done) => {
      const title = seat === mine ? t.youScore : t.scores(name(seat));
      const buttons = button(".primary", "next", t.nextRound, done);
      cover(celebration({ table, names: names(), title, buttons }));
      setTimeout(done, CELEBRATION_MS);
    });
    cover(null);
  }

  /** How long an event holds the table, besides the flight of its cards. */
  function linger({ type, data }) {
    if (type === "rami" && table.seats[data.seat].points < table.options.points_to_win) {
      return celebrateRound(data);
    }
    if (type === "drew" && data.seat !== mine) return pause(THINKING_MS);
    return news && pause(NEWS_MS[type]);
  }

  async function show(latestGame, latestTable, event) {
    [game, table] = [latestGame, latestTable];
    const sentence = event && narrate(event, name);
    news = event && NEWS_MS[event.type] ? sentence : null;
    if (sentence && !news) announce(sentence);

    const summary = t.roundSummary(table.round, table.options.points_to_win, table.level);
    fill(title, summary, !game.you && h("small", t.watching));
    moves.update(game, table);
    const flight = board.show(table, names(), event);
    paintTurn();
    if (table.result && !overlay.firstChild) cover(ending({ game, table, name, signal }));
    if (event) await Promise.all([flight, linger(event)]);
  }

  return { element: h(".live", felt, overlay), show };
}
