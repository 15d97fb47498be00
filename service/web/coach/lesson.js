/**
 * Why a card fits, or does not. The server chooses the cards; every word here is worked out from
 * their numbers, so it cannot be false.
 */

import { numbersOf } from "../game/levels.js";
import { CHAMELEON, CHAMELEON_STANDS_FOR } from "../game/runs.js";
import { t } from "../text/index.js";
import { cardInASentence } from "../ui/cards.js";

/** A Map from each number to the one of `cards` that stands for it. The lesson is about `card`. */
export function placesOf(cards, card) {
  const places = new Map(cards.filter((each) => each !== CHAMELEON).map((n) => [Number(n), n]));
  if (!cards.includes(CHAMELEON)) return places;
  // The Chameleon goes next to `card`, else by the most neighbours, else near the lowest card.
  const merit = (number) =>
    neighboursOf(number, places).reduce((sum, n) => sum + (places.get(n) === card ? 3 : 1), 0);
  const free = CHAMELEON_STANDS_FOR.filter((number) => !places.has(number));
  if (!places.has(0)) free.reverse();
  const [best] = free.sort((a, b) => merit(b) - merit(a));
  return best ? places.set(best, CHAMELEON) : places;
}

const neighboursOf = (number, places) => [number - 1, number + 1].filter((n) => places.has(n));
const numberOf = (card, places) => [...places.keys()].find((n) => places.get(n) === card);

/** `cards` are of one run, and `card` is among them. */
export function whyItFits(cards, card) {
  const places = placesOf(cards, card);
  const number = numberOf(card, places);
  const neighbours = neighboursOf(number, places);
  if (!neighbours.length) {
    const others = cards.filter((other) => other !== card);
    return t.coach.sameRun(cardInASentence(card), others.map(cardInASentence));
  }
  const wild = [number, ...neighbours].find((n) => places.get(n) === CHAMELEON);
  return [wild && t.chameleonAs(wild), order(number, neighbours)].filter(Boolean).join(" ");
}

function order(number, neighbours) {
  if (neighbours.length === 2) return t.coach.between(number, ...neighbours);
  return (neighbours[0] < number ? t.coach.after : t.coach.before)(number, neighbours[0]);
}

/** `card` is next to no card held. `wanted` is the number that it was mistaken for, if any. */
export function whyItDoesNotFit(cards, card, wanted) {
  if (card === CHAMELEON) return t.wrongCall.chameleon;
  if (wanted === undefined) return t.coach.nextToNone;
  const neighbours = neighboursOf(wanted, placesOf(cards, card));
  return `${t.coach.notTheSame(card, wanted)} ${order(wanted, neighbours)}`;
}

/** The number that `cards` lack and that `card` looks like: 12 for 21, 7 for 17, or 6 for 9. */
export function mistakenFor(cards, card, level) {
  const places = placesOf(cards, card);
  const reversed = Number([...card.padStart(2, "0")].reverse().join(""));
  const lookalikes = [reversed, Number(card) - 10, Number(card) + 10, { 6: 9, 9: 6 }[card]];
  const isLacking = (number) => !places.has(number) && neighboursOf(number, places).length > 0;
  return lookalikes.filter((number) => numbersOf(level).includes(number)).find(isLacking);
}
