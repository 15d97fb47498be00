/** The player's taps, turned into moves. The server's `you` says which are allowed. */

import * as api from "../api/routes.js";
import { hintInWords, showHint } from "../coach/hint.js";
import { LEVELS } from "../game/levels.js";
import { wrongCall } from "../game/wrong-call.js";
import { t } from "../text/index.js";
import { cardInASentence, cardName } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { explain, toast } from "../ui/notices.js";
import { hush, say, wakeVoice } from "../ui/voice.js";

const NO_MOVES = { can_draw: [], can_discard: [], can_rami: [] };

/** The game moved on while the move was on its way, and the stream is about to show how. */
const OVERTAKEN = ["version_conflict", "not_your_turn", "wrong_phase", "game_over"];

/** `learn` takes the game that a move answers with. `onChange` asks for a repaint. */
export function createMoves({ learn, onChange }) {
  let game = null;
  let topDiscard = null;
  let allowed = NO_MOVES;
  /** What the player has done since the last event, which the next one wipes. */
  let attempt = {};
  /** Whether the next discard is a call of Rami. Only the player, or the turn's end, clears it. */
  let calling = false;

  const ramiButton = h("button.button.primary.call-rami", { onclick: onRami }, t.rami);
  const hintLabel = { "aria-label": t.coach.hint, title: t.coach.hint };
  const hintButton = h("button.round.ask-hint", { ...hintLabel, onclick: onHint }, icon("bulb"));
  const canMove = () => allowed.can_draw.length + allowed.can_discard.length > 0;

  function update(latest, table) {
    if (attempt.version !== table.version) attempt = { version: table.version };
    game = latest;
    topDiscard = table.discardPile.at(-1);
    if (table.turn?.seat !== game.you?.seat) calling = false;
    // Nobody plays on a table that is still catching up.
    allowed = game.you && game.version === table.version ? game.you : NO_MOVES;
  }

  function note(changes) {
    attempt = { version: attempt.version, ...changes };
    onChange();
  }

  async function play(kind, choice) {
    const { version } = attempt;
    const { hand } = allowed;
    hush();
    note({ ...attempt, sent: true });
    try {
      learn(await api.move(game, kind, choice));
    } catch (problem) {
      const { code, cards: strays } = problem;
      const wrong =
        code === "not_rami" &&
        wrongCall({ level: game.level, hand, discarded: choice.card, strays });
      if (!wrong && !OVERTAKEN.includes(code)) toast(explain(problem));
      if (attempt.version !== version) return;
      // With no win in the hand, every further call would be refused, so the turn goes on as usual.
      if (wrong) calling = wrong.canWin;
      note({ wrong });
    }
  }

  function onPile(pile) {
    if (attempt.sent) return;
    if (allowed.can_draw.includes(pile)) return play("draw", { pile });
    if (pile === "discard" && topDiscard) readOut(topDiscard);
    if (allowed.can_discard.length) note({ hint: t.alreadyDrawn });
  }

  function onCard(card) {
    if (attempt.sent) return;
    if (allowed.can_discard.includes(card)) return play(calling ? "rami" : "discard", { card });
    readOut(card);
    if (allowed.can_draw.length) note({ hint: t.drawFirst });
  }

  /** Rami is called with a discard, so the button only says what the next tap on a card means. */
  function onRami() {
    if (attempt.sent) return;
    if (allowed.can_draw.length) note({ hint: t.drawFirst });
    if (!allowed.can_discard.length) return;
    calling = !calling;
    note({});
  }

  function onHint() {
    if (attempt.sent || !canMove()) return;
    wakeVoice();
    if (!allowed.hint) return play("hint", {});
    note({});
    hush();
    say(advice());
  }

  /** What the Chameleon should say in place of the usual prompt, if anything. */
  function advice() {
    if (attempt.wrong) return explainCall(attempt.wrong, game.level);
    if (calling) return attempt.hint ?? t.callingRami;
    if (allowed.hint) return attempt.hint ?? hintInWords(game, topDiscard);
    return attempt.hint ?? (allowed.can_rami?.length ? t.canRami : null);
  }

  const state = () => ({ canMove: canMove(), advice: canMove() ? advice() : null });

  /** Marks what can be tapped. Not with `disabled`: a wrong tap deserves a word of help. */
  function mark(board) {
    const offer = (control, legal) =>
      control.setAttribute("aria-disabled", !legal || Boolean(attempt.sent));
    for (const pile of board.querySelectorAll("button.pile")) {
      offer(pile, allowed.can_draw.includes(pile.dataset.pile));
    }
    for (const held of board.querySelectorAll("button.held")) {
      const { card } = held.firstChild.dataset;
      offer(held, allowed.can_discard.includes(card));
      held.classList.toggle("stray", Boolean(attempt.wrong?.cards?.includes(card)));
    }
    offer(ramiButton, allowed.can_discard.length);
    ramiButton.setAttribute("aria-pressed", calling);
    offer(hintButton, canMove());
    showHint(board, allowed.hint && game, calling);
  }

  return { update, onPile, onCard, state, mark, ramiButton, hintButton };
}

function readOut(card) {
  hush();
  say(cardName(card));
}

function explainCall({ cards, rule, canWin }, level) {
  const { nearly, rules, tapIt, discard } = t.wrongCall;
  const why = rules[rule](LEVELS[level].runs);
  return [
    nearly(cards.map(cardInASentence)),
    why,
    canWin ? tapIt(cardInASentence(cards[0])) : discard,
  ].join(" ");
}
