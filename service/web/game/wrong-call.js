/** Why a call of Rami does not win, in words that are true of the whole hand. */

import { LEVELS } from "./levels.js";
import { CHAMELEON, nearestWin, stretchesOf, without } from "./runs.js";

/** For a hand in which no discard wins. `t` are the page's words. */
export function whatIsMissing(level, hand, t) {
  const { runs, missing, spare } = nearestWin(level, hand);
  const lackedBy = (run) => run.filter((card) => missing.includes(card));
  const [nearest] = runs
    .filter((run) => lackedBy(run).length)
    .sort((a, b) => lackedBy(a).length - lackedBy(b).length);
  const names = nearest.map((card) => (card === CHAMELEON ? t.chameleon : card));
  const lacked = lackedBy(nearest).map((card) => inASentence(card, t));
  return `${rule(level, hand, spare, t)} ${t.wrongCall.missing(names, lacked)}`;
}

function rule(level, hand, spare, t) {
  const lengths = LEVELS[level].runs;
  const tooLong = stretchesOf(without(hand, CHAMELEON).map(Number)).find(
    (run) => run.length > Math.max(...lengths) && run.some((card) => spare.includes(card)),
  );
  if (tooLong) return t.wrongCall.tooLong(tooLong[0], tooLong.at(-1));
  return spare.includes(CHAMELEON) ? t.wrongCall.chameleon : t.goal(lengths);
}

/** For a hand that wins by discarding `spare`, when the child chose to discard `card`. */
export function whyKeep(hand, card, spare, t) {
  const around = [Number(card) - 1, Number(card) + 1];
  const why = around.every((number) => hand.includes(String(number)))
    ? t.wrongCall.hole(card, ...around)
    : t.wrongCall.keep(inASentence(card, t));
  const joker = spare === CHAMELEON && t.wrongCall.chameleon;
  return [joker || why, t.wrongCall.tapIt(inASentence(spare, t))].join(" ");
}

const inASentence = (card, t) => (card === CHAMELEON ? t.theChameleon : t.theCard(card));
