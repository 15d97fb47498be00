/** The table during play, painted from the server's Game and the table that trails it. */

import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { entropyWasRecorded } from "../game/blind-deal.js";
import { evolve } from "../game/table.js";
import { t } from "../text/index.js";
import { createBoard } from "../ui/board.js";
import { roundButton, roundLink } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { closeDialogs, confirmed } from "../ui/dialogs.js";
import { fill, h, repaint } from "../ui/dom.js";
import { moveFocus } from "../ui/focus.js";
import { chameleon } from "../ui/icons.js";
import { namer } from "../ui/narration.js";
import { announce, clearNarration, isCutOff, toast } from "../ui/notices.js";
import { heading, nameTheTab, topBar } from "../ui/page.js";
import { keepTheScreenOn } from "../ui/screen-lock.js";
import { say } from "../ui/voice.js";
import { createCommentary } from "./commentary.js";
import { createEnding } from "./ending.js";
import { steerWithKeyboard } from "./keyboard.js";
import { memoryOf } from "./memory.js";
import { createMoves } from "./moves.js";
import { newsOf } from "./news.js";
import { createRoundResult } from "./round-result.js";

export function createLiveTable({ game, before, signal, learn, pace }) {
  const mine = game.you?.seat;
  const names = () => game.seats.map((seat) => seat.name);
  const name = (seat) => namer(table, names())(seat);
  let table = null;
  let ending = null;
  let heldBack = null;

  const memory = memoryOf(game);
  const onChange = () => paint();
  const moves = createMoves({ game, memory, signal, learn, timeLeft: pace.timeLeft, onChange });
  const roundResult = createRoundResult({ mine, name, memory, pace, signal, onChange });
  const commentary = createCommentary(mine, name);
  const countdown = createCountdown(game.options.turn_seconds, signal, hurry);
  const board = createBoard({
    players: game.seats.length,
    near: mine ?? 0,
    middle: h(
      ".prompt",
      chameleon(),
      h(".bubble", commentary.element, countdown.element),
      h(".turn-buttons", moves.buttons),
    ),
    faceUp: (seat) => seat === mine,
    controls: game.you && moves,
  });
  const keyboard = steerWithKeyboard(board.element, signal);
  const title = heading();
  const resignButton = roundButton("flag", t.resign.yes, resign);
  const way = hasLobby && game.tournament_id && !game.you && `/tournament/${game.tournament_id}`;
  const standings = way && roundLink("cup", t.tournament.standings, way);
  const felt = h(".felt", topBar(title, standings, resignButton), board.element);
  const overlay = h(".overlay");

  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  signal.addEventListener("abort", clearNarration);
  if (game.you && game.options.turn_seconds && !game.result) keepTheScreenOn(playing.signal);

  async function resign() {
    if (await confirmed({ ...t.resign, icons: ["flag", "play"] })) learn(await api.resign(game.id));
  }

  function hurry() {
    if (table.turn?.seat !== mine || isCutOff()) return;
    announce(t.hurry);
    say(t.hurry);
  }

  function paintBar() {
    const { round, options, level, seats, result } = table;
    const watching = !game.you || seats[mine].out;
    const summary = t.roundSummary(round, options.points_to_win, level);
    fill(title, summary, watching && round > 0 && h("small", t.watching));
    // With no deal there is no table, and whoever lost their seat is not "Player 2" at one.
    board.element.hidden = !round;
    resignButton.hidden = Boolean(watching || result);
  }

  /** A discard that waits for its call is shown on the pile already. */
  function paintBoard(card, event) {
    const discard = card && { type: "discarded", data: { seat: mine, card, next: table.turn } };
    const moved = event ?? (card !== heldBack && discard);
    heldBack = card;
    board.show(discard ? evolve(table, discard) : table, names(), moved);
    moves.mark(board.element);
  }

  /** Lays a panel over the table, or takes it off. It is rebuilt only when `facts` change. */
  function cover(facts, build) {
    const previous = overlay.firstChild;
    repaint(overlay, facts, () => facts && build());
    felt.inert = Boolean(facts);
    if (overlay.firstChild !== previous) moveFocus(overlay.querySelector("h2"));
  }

  function paintOverlay() {
    const round = roundResult.update(table);
    if (table.result) {
      ending ??= createEnding({ game, before, table, name, signal });
      cover(names(), () => ending.panel(names()));
      ending.update(game);
    } else {
      cover(round && [round.round, names()], () => roundResult.panel(table, names()));
    }
  }

  function paintTurn(state) {
    const { turn } = table;
    const yours = mine !== undefined && turn?.seat === mine && !turn.expired;
    const news = newsOf(table, { mine, name, seenRound: memory.notes().seenRound });
    if (felt.inert) commentary.clear();
    else commentary.paint(table, state, news);
    felt.classList.toggle("your-turn", yours);
    nameTheTab(yours && t.yourTurn);
    // The server moves a deadline after an outage, with no event.
    const { deadline } = (game.version === table.version ? game.turn : turn) ?? {};
    countdown.runUntil(turn?.expired ? null : deadline);
  }

  /** Given the `event` that led to the table, cards travel. */
  function paint(event) {
    const state = moves.state();
    paintBar();
    paintBoard(state.heldBack, event);
    paintOverlay();
    paintTurn(state);
    keyboard.keepFocus();
  }

  function show(latestGame, latestTable, event) {
    const isFirst = !table;
    const isIn = () => table && !table.result && !table.seats[mine]?.out;
    const [wasIn, namesBefore] = [isIn(), names().join()];
    [game, table] = [latestGame, latestTable];
    if (wasIn && !isIn()) {
      closeDialogs();
      playing.abort();
    }
    // A name that has been erased must not stay in what was narrated.
    if (names().join() !== namesBefore) clearNarration();
    if (isFirst && !table.result && entropyWasRecorded(game, table) === false)
      toast(t.deal.notOurs);
    if (event) commentary.hear(event, table);
    moves.update(game, table);
    paint(event);
  }

  return { element: h(".live", felt, overlay), show };
}
