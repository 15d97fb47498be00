/** What to tell a child whose call of Rami was refused. The server has judged; this only explains. */

import { LEVELS } from "./levels.js";
import { CHAMELEON, CHAMELEON_STANDS_FOR } from "./runs.js";

/**
 * The call was made with `hand`, discarding `discarded`, and the server blamed `strays`.
 * Answers the cards to point at, the rule that was missed, and whether another discard would win.
 */
export function wrongCall({ level, hand, discarded, strays }) {
  const { runs, deckSize } = LEVELS[level];
  const without = (card) => hand.filter((held) => held !== card);
  const spares = hand.filter((card) => isRami(level, without(card)));
  const spare = spares.find((card) => strays.includes(card)) ?? spares[0];
  const blamed = spare ? [spare] : strays;

  const anyNumber = Array.from({ length: deckSize }, (_, number) => number);
  const takenForAJoker = blamed.includes(CHAMELEON) || wins(without(discarded), runs, anyNumber);
  let rule = runs.length > 1 ? "twoRuns" : "oneRun";
  if (takenForAJoker) rule = "chameleon";
  return { cards: blamed, rule, canWin: Boolean(spare) };
}

export const isRami = (level, hand) => wins(hand, LEVELS[level].runs, CHAMELEON_STANDS_FOR);

function wins(hand, lengths, standsFor) {
  const numbers = (number) => hand.map((card) => (card === CHAMELEON ? number : Number(card)));
  return standsFor.some((number) => splits(numbers(number), lengths));
}

/** The lowest number has to start one of the runs, and the rest have to make the others. */
function splits(numbers, lengths) {
  if (!lengths.length) return true;
  const lowest = Math.min(...numbers);
  return lengths.some((length, which) => {
    const run = Array.from({ length }, (_, step) => numbers.indexOf(lowest + step));
    const rest = numbers.filter((_, place) => !run.includes(place));
    const others = lengths.filter((_, place) => place !== which);
    return !run.includes(-1) && splits(rest, others);
  });
}
