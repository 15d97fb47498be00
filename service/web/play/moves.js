/** The player's taps, turned into moves. The server's `you` says which are allowed. */

import * as api from "../api/routes.js";
import { hintInWords, showHint } from "../coach/hint.js";
import { t } from "../text/index.js";
import { cardName } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { explain, toast } from "../ui/notices.js";
import { hush, readOut, say, wakeVoice } from "../ui/voice.js";
import { createCalling } from "./calling.js";

const NO_MOVES = { can_draw: [], can_discard: [], can_rami: [] };

/** The game moved on while the move was on its way, and the stream is about to show how. */
const OVERTAKEN = ["version_conflict", "not_your_turn", "wrong_phase", "game_over"];

/** `learn` takes the game that a move answers with. `onChange` asks for a repaint. */
export function createMoves({ game, memory, signal, learn, timeLeft, onChange }) {
  const mustCall = Boolean(game.you) && game.options.declare === "manual";
  const calling = createCalling({
    memory,
    signal,
    timeLeft,
    onChange,
    play: (kind, card) => play(kind, { card }),
  });
  let topDiscard = null;
  let allowed = NO_MOVES;
  /** What the player has done since the last event, which the next one wipes. */
  let attempt = {};

  const ramiButton = h("button.button.primary.call-rami", { onclick: onRami }, t.rami);
  const hintLabel = { "aria-label": t.coach.hint, title: t.coach.hint };
  const hintButton = h("button.round.ask-hint", { ...hintLabel, onclick: onHint }, icon("bulb"));
  const call = () => (mustCall ? calling.state() : {});
  const isBusy = () => Boolean(attempt.sent || call().heldBack);
  const canMove = () => allowed.can_draw.length + allowed.can_discard.length > 0;

  function update(latest, table) {
    if (attempt.version !== table.version) attempt = { version: table.version };
    game = latest;
    topDiscard = table.discardPile.at(-1);
    // Nobody plays on a table that is still catching up.
    allowed = game.you && game.version === table.version ? game.you : NO_MOVES;
    if (mustCall) calling.update(table, game.you.seat);
  }

  function note(changes) {
    attempt = { version: attempt.version, ...changes };
    onChange();
  }

  /** Answers false if the move was not played, and the table is as it was. */
  async function play(kind, choice) {
    if (attempt.sent) return;
    const { version } = attempt;
    hush();
    note({ ...attempt, sent: true });
    try {
      learn(await api.move(game, kind, choice));
    } catch (problem) {
      // Only the answer was lost, if the stream has shown the move meanwhile.
      if (attempt.version !== version) return;
      if (!OVERTAKEN.includes(problem.code)) toast(explain(problem));
      note({});
      return false;
    }
  }

  function nudge(words) {
    // The voice reads only what is new on the screen.
    if (attempt.nudge === words) say(words);
    note({ nudge: words });
  }

  function onPile(pile) {
    if (isBusy()) return;
    if (allowed.can_draw.includes(pile)) return play("draw", { pile });
    if (pile === "discard" && topDiscard) readOut(cardName(topDiscard));
    if (allowed.can_discard.length) nudge(t.alreadyDrawn);
  }

  function onCard(card) {
    if (isBusy()) return;
    if (allowed.can_discard.includes(card)) {
      delete attempt.nudge;
      return mustCall ? calling.onDiscard(card) : play("discard", { card });
    }
    readOut(cardName(card));
    if (allowed.can_draw.length) nudge(t.drawFirst);
  }

  function onRami() {
    if (attempt.sent) return;
    delete attempt.nudge;
    calling.onRami();
  }

  function onHint() {
    if (isBusy() || !canMove()) return;
    wakeVoice();
    if (!allowed.hint) return play("hint", {});
    note({});
    readOut(advice());
  }

  /** What the Chameleon should say in place of the usual prompt, if anything. */
  function advice() {
    const { heldBack, isCalling, remark } = call();
    if (attempt.nudge) return attempt.nudge;
    if (heldBack) return isCalling ? t.rami : t.callNow;
    if (allowed.hint && !isCalling) return hintInWords(game, topDiscard);
    if (!allowed.can_discard.length) return null;
    if (mustCall) return remark || (isCalling ? t.callingRami : t.discardOrCall);
    return allowed.can_rami.length ? t.canRami : null;
  }

  /** `remark` answers a call made between two turns. `heldBack` is shown as discarded already. */
  const state = () => ({
    canMove: canMove(),
    advice: advice(),
    remark: !allowed.can_discard.length && !advice() && call().remark,
    heldBack: call().heldBack,
  });

  /** Marks what can be tapped. Not with `disabled`: a wrong tap deserves a word of help. */
  function mark(board) {
    const { isCalling = false, spare } = call();
    const offer = (control, legal) => control.setAttribute("aria-disabled", !legal || isBusy());
    for (const pile of board.querySelectorAll("button.pile")) {
      offer(pile, allowed.can_draw.includes(pile.dataset.pile));
    }
    for (const held of board.querySelectorAll("button.held")) {
      const { card } = held.firstChild.dataset;
      offer(held, allowed.can_discard.includes(card));
      held.classList.toggle("stray", card === spare);
    }
    ramiButton.setAttribute("aria-disabled", !allowed.can_discard.length || Boolean(attempt.sent));
    ramiButton.setAttribute("aria-pressed", isCalling);
    offer(hintButton, canMove());
    showHint(board, allowed.hint && game, isCalling);
  }

  const buttons = [game.you && game.options.coach && hintButton, mustCall && ramiButton];
  return { update, onPile, onCard, state, mark, buttons };
}
