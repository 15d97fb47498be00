/** From the server's review of a game to the few moments that a child is shown. */

import { LEVELS } from "../game/levels.js";
import { CHAMELEON } from "../game/runs.js";
import { EMPTY_TABLE, evolve } from "../game/table.js";
import { t } from "../text/index.js";
import { cardInASentence } from "../ui/cards.js";
import { mistakenFor, whyItDoesNotFit, whyItFits } from "./lesson.js";

const MOST_MOMENTS = 3;
/** The costliest first. */
const SLIPS = ["missed_win", "broke_run", "missed_card", "useless_card"];

/**
 * Each is `{verdict, step, cards, card, wanted, story, why}`, where `card` is the one that it is
 * about. `log` shows the hand of `seat`.
 */
export function allMoments(items, log, seat) {
  const verdicts = new Map(items.map((item) => [item.version, item]));
  const moments = [];
  let table = EMPTY_TABLE;
  for (const event of log) {
    const item = verdicts.get(event.version);
    const moment = item && momentOf(item, event, table, seat);
    if (moment) moments.push({ ...moment, step: item.step });
    table = evolve(table, event);
  }
  return moments;
}

/** A good moment, then what there is to learn, then more good ones. */
export function momentsToShow(items, log, seat) {
  const moments = allMoments(items, log, seat);
  const having = (verdict) => {
    const all = moments.filter((moment) => moment.verdict === verdict);
    return all.sort((a, b) => b.cards.length - a.cards.length);
  };
  const [best, ...good] = onePerCard(having("good"));
  const slips = onePerCard(SLIPS.flatMap(having)).slice(0, MOST_MOMENTS - 1);
  return [best, ...slips, ...good].filter(Boolean).slice(0, MOST_MOMENTS);
}

const onePerCard = (moments) =>
  moments.filter(({ card }, place) => moments.findIndex((other) => other.card === card) === place);

/** `table` is as it was before the decision. Null if there is no run to show. */
function momentOf({ verdict, step, cards, skills, better }, event, table, seat) {
  const { hand } = table.seats[seat];
  const stories = t.coach.stories[step];
  let card = table.discardPile.at(-1);
  if (step === "discard") card = better ? event.data.card : table.turn.drawn.card;

  if (verdict === "useless_card") {
    const wanted = skills.length ? mistakenFor(cards, card, table.level) : undefined;
    const why = whyItDoesNotFit(cards, card, wanted);
    const shown = cards.length > 1 ? cards : [card, ...nearestTo(card, hand)];
    return {
      verdict,
      cards: shown,
      card,
      wanted,
      story: stories[verdict](cardInASentence(card)),
      why,
    };
  }
  const wasUncalled = verdict === "missed_win" && !better;
  if (wasUncalled || (cards.length === LEVELS[table.level].handSize && !skills.length)) {
    const [story, why] = wasUncalled ? t.coach.uncalled : t.coach.called;
    return { verdict, cards: hand.filter((held) => held !== event.data.card), story, why };
  }
  if (cards.length < 2) return null;
  const story = stories[verdict](cardInASentence(card), better && cardInASentence(better));
  return { verdict, cards, card, story, why: whyItFits(cards, card) };
}

/** The numbers held that are the closest below it and above it. */
function nearestTo(card, hand) {
  const numbers = hand.filter((held) => held !== CHAMELEON).sort((a, b) => a - b);
  const below = numbers.filter((held) => held - card < 0);
  return [below.at(-1), numbers[below.length]].filter(Boolean);
}
