/**
 * Which hands win, and what the others lack. All that the page shows or says of runs comes from
 * here, and `tests/web/test_runs.py` holds it to the server's `game/runs.py`.
 */

import { LEVELS, numbersOf } from "./levels.js";

export const CHAMELEON = "C";
export const CHAMELEON_STANDS_FOR = [1, 2];

export const without = (hand, card) => hand.filter((held) => held !== card);

export const isRami = (level, hand) =>
  winningHands(level).some(({ cards }) => cards.every((card) => hand.includes(card)));

/** The cards of a hand that has just drawn, any of which can be discarded to win. */
export const winningDiscards = (level, hand) =>
  hand.filter((card) => isRami(level, without(hand, card)));

/**
 * The winning hand that shares most cards with this one: its `runs`, the cards of it that are
 * `missing`, and the `spare` ones held. Of several as near, it is the one that keeps the longest
 * stretches whole, and then one that needs no Chameleon.
 */
export function nearestWin(level, hand) {
  const isHeld = (card) => hand.includes(card);
  const shared = ({ cards }) => cards.filter(isHeld).length;
  const most = Math.max(...winningHands(level).map(shared));
  const merit = ({ runs, cards }) =>
    runs.flatMap((run) => stretches(run, isHeld)).reduce((sum, length) => sum + 10 ** length, 0) +
    !cards.includes(CHAMELEON);
  const { runs, cards } = winningHands(level)
    .filter((win) => shared(win) === most)
    .reduce((best, win) => (merit(win) > merit(best) ? win : best));
  const spare = hand.filter((card) => !cards.includes(card));
  return { runs, missing: cards.filter((card) => !isHeld(card)), spare };
}

/** How long each unbroken stretch of held cards is. */
function stretches(run, isHeld) {
  const lengths = [0];
  for (const card of run) lengths.push(isHeld(card) ? lengths.pop() + 1 : 0);
  return lengths.filter(Boolean);
}

const winningHandsByLevel = new Map();

function winningHands(level) {
  if (!winningHandsByLevel.has(level)) {
    const addRun = (layouts, length) =>
      layouts.flatMap((runs) => everyRun(level, length).map((run) => [...runs, run]));
    const wins = LEVELS[level].runs
      .reduce(addRun, [[]])
      .map((runs) => ({ runs, cards: runs.flat() }))
      .filter(({ cards }) => new Set(cards).size === cards.length);
    winningHandsByLevel.set(level, wins);
  }
  return winningHandsByLevel.get(level);
}

function everyRun(level, length) {
  const numbers = numbersOf(level);
  return numbers.slice(length - 1).flatMap((_, first) => {
    const run = numbers.slice(first, first + length);
    const replaced = [null, ...CHAMELEON_STANDS_FOR.filter((number) => run.includes(number))];
    return replaced.map((wild) => run.map((n) => (n === wild ? CHAMELEON : String(n))));
  });
}

/**
 * A hand in order, with the cards that follow each other grouped: `["9", "C", "3", "4"]` gives
 * `[["C", "3", "4"], ["9"]]`. A hand that holds a win shows its winning runs.
 */
export function groupsOf(level, hand) {
  const { runs, missing, spare } = nearestWin(level, hand);
  if (!missing.length) return spare.reduce(withCard, runs).sort((a, b) => startOf(a) - startOf(b));

  const numbers = without(hand, CHAMELEON).map(Number);
  if (numbers.length === hand.length) return stretchesOf(numbers);
  // The Chameleon goes where it joins most cards, and else where it makes the longest group.
  const free = CHAMELEON_STANDS_FOR.filter((number) => !numbers.includes(number));
  const choices = free.map((number) => stretchesOf([...numbers, number], number));
  const size = (groups) => groups.find((group) => group.includes(CHAMELEON)).length;
  choices.push([[CHAMELEON], ...stretchesOf(numbers)]);
  return choices.sort((a, b) => a.length - b.length || size(b) - size(a))[0];
}

/** The spare card joins a run that it follows, since apart it would seem not to. */
function withCard(runs, card) {
  const numbers = card === CHAMELEON ? CHAMELEON_STANDS_FOR : [Number(card)];
  const after = runs.find((run) => numbers.includes(startOf(run) + run.length));
  const before = !after && runs.find((run) => numbers.includes(startOf(run) - 1));
  if (!after && !before) return [...runs, [card]];
  return runs.map((run) =>
    run === after ? [...run, card] : run === before ? [card, ...run] : run,
  );
}

/** The number that a group starts from. */
function startOf([first, second]) {
  if (first !== CHAMELEON) return Number(first);
  return second ? second - 1 : CHAMELEON_STANDS_FOR[0];
}

/** These numbers as cards, in order, parted wherever one is skipped. */
export function stretchesOf(numbers, chameleonAs) {
  const groups = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    if (!numbers.includes(number - 1)) groups.push([]);
    groups.at(-1).push(number === chameleonAs ? CHAMELEON : String(number));
  }
  return groups;
}
