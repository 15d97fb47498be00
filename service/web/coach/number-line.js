/** Cards standing on a number line. */

import { numbersOf } from "../game/levels.js";
import { t } from "../text/index.js";
import { cardName, cardView } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { placesOf } from "./lesson.js";

/** As many as a phone has room for. A longer line goes on below. */
const MOST_ACROSS = 8;

/** `card` stands out, and an empty place is kept at the number `wanted`. */
export function numberLine({ cards, card, wanted }, level) {
  const places = placesOf(cards, card);
  const numbers = [...places.keys(), wanted].filter((number) => number !== undefined);
  const lit = numbers.filter((number) => places.get(number) === card);
  // Where there is room, the numbers on each side are written too, or at least those of `card`.
  const lines = [numbers, lit, []].map((widened) =>
    stopsFor([...numbers, ...widened.flatMap((n) => [n - 1, n + 1])], level),
  );
  const stops = lines.find((line) => line.length <= MOST_ACROSS) ?? lines.at(-1);

  function stop(number) {
    if (number === null) return h("span.stop.skipped");
    const held = places.get(number);
    const face = held ? cardView(held) : number === wanted && h("span.card.slot");
    return h(held && held === card ? "span.stop.lit" : "span.stop", face, h("span.tick", number));
  }

  const inOrder = stops.filter((number) => places.has(number)).map((n) => cardName(places.get(n)));
  const label = { role: "img", "aria-label": t.coach.numberLine(inOrder) };
  const across = Math.min(stops.length, MOST_ACROSS);
  return h(".number-line", { ...label, "--across": across }, stops.map(stop));
}

/** These numbers in order. A gap of one is filled, and a null stands for a longer one. */
function stopsFor(numbers, level) {
  const has = (number) => numbers.includes(number);
  const isShown = (number) => has(number) || (has(number - 1) && has(number + 1));
  const shown = numbersOf(level).filter(isShown);
  return shown.flatMap((n, place) => (place && shown[place - 1] < n - 1 ? [null, n] : [n]));
}
