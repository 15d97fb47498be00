/** The server's hint, in words and on the table. */

import { winningDiscards } from "../game/runs.js";
import { t } from "../text/index.js";
import { cardInASentence } from "../ui/cards.js";
import { whyItFits } from "./lesson.js";

/** Where the player has to call Rami, the right discard alone would throw the win away. */
const needsACall = ({ level, options, you: { hand, hint } }) =>
  options.declare === "manual" && winningDiscards(level, hand).includes(hint.card);

export function hintInWords(game, faceUp) {
  const { pile, card, cards, skills } = game.you.hint;
  const words = t.coach.hints;
  if (pile === "stock") return words.stock(cardInASentence(faceUp));
  if (needsACall(game)) return words.call(cardInASentence(card));
  const move = pile ? words.take(cardInASentence(faceUp)) : words.discard(cardInASentence(card));
  if (cards.length < 2) return move;
  if (pile) return `${move} ${whyItFits(cards, faceUp)}`;
  return `${move} ${skills.length ? whyItFits(cards, game.you.drawn) : words.keep(cards.map(cardInASentence))}`;
}

/** Lights up what to tap next. With no `game`, or no hint in it, nothing is lit. */
export function showHint(board, game, isCalling) {
  const hint = game?.you.hint;
  let target = null;
  if (hint?.pile) target = board.querySelector(`[data-pile="${hint.pile}"]`);
  else if (hint && needsACall(game) && !isCalling) target = board.querySelector(".call-rami");
  else if (hint) target = board.querySelector(`.held [data-card="${hint.card}"]`)?.parentElement;
  for (const control of board.querySelectorAll("button")) {
    control.classList.toggle("hinted", control === target);
  }
}
