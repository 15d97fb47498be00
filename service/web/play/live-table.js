/** The table during play. It is shown one event at a time. */

import * as api from "../api/routes.js";
import { entropyWasRecorded } from "../game/blind-deal.js";
import { t } from "../text/index.js";
import { createBoard } from "../ui/board.js";
import { celebration } from "../ui/celebration.js";
import { button, roundButton } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { closeDialogs, confirmed } from "../ui/dialogs.js";
import { fill, h, repaint } from "../ui/dom.js";
import { moveFocus } from "../ui/focus.js";
import { chameleon } from "../ui/icons.js";
import { namer } from "../ui/narration.js";
import { announce, toast } from "../ui/notices.js";
import { heading, nameTheTab, topBar } from "../ui/page.js";
import { say } from "../ui/voice.js";
import { createCommentary } from "./commentary.js";
import { createEnding } from "./ending.js";
import { steerWithKeyboard } from "./keyboard.js";
import { createMoves } from "./moves.js";

/** `skip` cuts short the wait on the event being shown. */
export function createLiveTable({ game, signal, learn, skip }) {
  const mine = game.you?.seat;
  const names = () => game.seats.map((seat) => seat.name);
  const name = (seat) => namer(table, names())(seat);
  let table = null;
  let ending = null;

  const moves = createMoves({ learn, onChange: paintTurn });
  const commentary = createCommentary(mine, name);
  const countdown = createCountdown(game.options.turn_seconds, signal, () => {
    if (table.turn.seat !== mine) return;
    announce(t.hurry);
    say(t.hurry);
  });
  const board = createBoard({
    players: game.seats.length,
    near: mine ?? 0,
    middle: h(
      ".prompt",
      chameleon(),
      h(".bubble", commentary.element, countdown.element),
      game.you && game.options.coach && moves.hintButton,
      game.you && game.options.declare === "manual" && moves.ramiButton,
    ),
    faceUp: (seat) => seat === mine,
    controls: game.you && moves,
  });
  const keyboard = steerWithKeyboard(board.element);
  const title = heading();
  const resignButton = roundButton("flag", t.resign.yes, resign);
  const bar = topBar(title, resignButton);
  const felt = h(".felt", bar, board.element);
  const overlay = h(".overlay");

  async function resign() {
    if (await confirmed(t.resign)) learn(await api.resign(game.id));
  }

  function paintTurn() {
    const { turn, seats, result } = table;
    const yours = mine !== undefined && turn?.seat === mine && !turn.expired;
    commentary.paint(table, moves.state());
    felt.classList.toggle("your-turn", yours);
    nameTheTab(yours && t.yourTurn);
    resignButton.hidden = !game.you || Boolean(seats[mine].out || result);
    // The server moves a deadline after an outage, with no event.
    const { deadline } = (game.version === table.version ? game.turn : turn) ?? {};
    countdown.runUntil(turn?.expired ? null : deadline);
    moves.mark(board.element);
    keyboard.keepFocus();
  }

  /** Lays a panel over the table, or takes it off. It is rebuilt only when `facts` change. */
  function cover(facts, build) {
    const before = overlay.firstChild;
    repaint(overlay, facts, () => facts && build());
    felt.inert = Boolean(facts);
    if (overlay.firstChild !== before) moveFocus(overlay.querySelector("h2"));
  }

  function roundWon() {
    const { seat } = table.rami;
    const title = seat === mine ? t.youScore : t.scores(name(seat));
    const buttons = button(".primary", "next", t.nextRound, skip);
    return celebration({ table, names: names(), title, buttons });
  }

  function paintOverlay() {
    const { result, rami, seats, round, options } = table;
    if (result) {
      ending ??= createEnding({ game, table, name, signal });
      cover(names(), () => ending.panel(names()));
      ending.update(game);
    } else {
      cover(rami && seats[rami.seat].points < options.points_to_win && round, roundWon);
    }
  }

  function show(latestGame, latestTable, event) {
    const isFirst = !table;
    const wasIn = table && !table.result && !table.seats[mine]?.out;
    [game, table] = [latestGame, latestTable];
    if (wasIn && (table.result || table.seats[mine]?.out)) closeDialogs();
    if (isFirst && !table.result && entropyWasRecorded(game, table) === false)
      toast(t.deal.notOurs);
    if (event) commentary.hear(event, table);

    const summary = t.roundSummary(table.round, table.options.points_to_win, table.level);
    const watching = !game.you || table.seats[mine].out;
    fill(title, summary, watching && h("small", t.watching));
    moves.update(game, table);
    board.show(table, names(), event);
    paintOverlay();
    paintTurn();
  }

  return { element: h(".live", felt, overlay), show };
}
