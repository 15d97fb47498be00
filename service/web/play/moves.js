/** The player's taps, turned into moves. The server's `you` says which are allowed. */

import * as api from "../api/routes.js";
import { t } from "../text/index.js";
import { cardInASentence } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { explain, toast } from "../ui/notices.js";

const NO_MOVES = { can_draw: [], can_discard: [], can_rami: [] };

/** The game moved on while the move was on its way, and the stream is about to show how. */
const OVERTAKEN = ["version_conflict", "not_your_turn", "wrong_phase", "game_over"];

/** `learn` takes the game that a move answers with. `onChange` asks for a repaint. */
export function createMoves({ learn, onChange }) {
  let game = null;
  let allowed = NO_MOVES;
  /** What the player has done since the last event, which the next one wipes. */
  let attempt = {};

  const ramiButton = h("button.button.primary.call-rami", { onclick: onRami }, t.rami);

  function update(latest, table) {
    if (attempt.version !== table.version) attempt = { version: table.version };
    game = latest;
    // Nobody plays on a table that is still catching up.
    allowed = game.you && game.version === table.version ? game.you : NO_MOVES;
  }

  function note(changes) {
    attempt = { version: attempt.version, ...changes };
    onChange();
  }

  async function play(kind, choice) {
    const { version } = attempt;
    note({ sent: true, calling: kind === "rami" });
    try {
      learn(await api.move(game, kind, choice));
    } catch (problem) {
      const strays = problem.code === "not_rami" ? problem.cards : null;
      if (!strays && !OVERTAKEN.includes(problem.code)) toast(explain(problem));
      if (attempt.version === version) note({ strays });
    }
  }

  function onPile(pile) {
    if (attempt.sent) return;
    if (allowed.can_draw.includes(pile)) play("draw", { pile });
    else if (allowed.can_discard.length) note({ hint: t.alreadyDrawn });
  }

  function onCard(card) {
    if (attempt.sent) return;
    if (allowed.can_discard.includes(card)) play(attempt.calling ? "rami" : "discard", { card });
    else if (allowed.can_draw.length) note({ hint: t.drawFirst });
  }

  /** Rami is called with a discard, so the button only says what the next tap on a card means. */
  function onRami() {
    if (attempt.sent) return;
    if (allowed.can_discard.length) note({ calling: !attempt.calling });
    else if (allowed.can_draw.length) note({ hint: t.drawFirst });
  }

  /** What the Chameleon should say in place of the usual prompt, if anything. */
  function advice() {
    if (attempt.strays) return t.notRami(attempt.strays.map(cardInASentence));
    if (attempt.calling) return t.callingRami;
    return attempt.hint ?? (allowed.can_rami?.length ? t.canRami : null);
  }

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
      held.classList.toggle("stray", Boolean(attempt.strays?.includes(card)));
    }
    offer(ramiButton, allowed.can_discard.length);
    ramiButton.setAttribute("aria-pressed", Boolean(attempt.calling));
  }

  return { update, onPile, onCard, advice, mark, ramiButton };
}
