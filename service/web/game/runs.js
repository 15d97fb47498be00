/** Arranging a hand: in order, with the cards that follow each other grouped. */

export const CHAMELEON = "C";

const CHAMELEON_STANDS_FOR = [1, 2];
const LONGEST_ROW = 5;

/** `["9", "C", "3", "4"]` gives `[["C", "3", "4"], ["9"]]`. */
export function groupsOf(hand) {
  const numbers = hand.filter((card) => card !== CHAMELEON).map(Number);
  if (numbers.length === hand.length) return runsOf(numbers, null);

  // The Chameleon goes where it joins the most cards together.
  const free = CHAMELEON_STANDS_FOR.filter((number) => !numbers.includes(number));
  const choices = free.map((number) => runsOf([...numbers, number], number));
  choices.push([[CHAMELEON], ...runsOf(numbers, null)]);
  return choices.reduce((best, groups) => (groups.length < best.length ? groups : best));
}

function runsOf(numbers, chameleonAs) {
  const runs = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    if (!numbers.includes(number - 1)) runs.push([]);
    runs.at(-1).push(number === chameleonAs ? CHAMELEON : String(number));
  }
  return runs;
}

/** A hand too long for a phone makes two rows, parted between groups if that is possible. */
export function rowsOf(groups) {
  const size = groups.flat().length;
  if (size <= LONGEST_ROW) return [groups];

  const cutAt = (place) => [groups.slice(0, place), groups.slice(place)];
  const width = (rows) => Math.max(...rows.map((row) => row.flat().length));
  const best = groups.map((_, place) => cutAt(place)).sort((a, b) => width(a) - width(b))[0];
  if (width(best) <= LONGEST_ROW) return best;

  const halves = (group) => [group.slice(0, group.length >> 1), group.slice(group.length >> 1)];
  const longest = Math.max(...groups.map((group) => group.length));
  return rowsOf(groups.flatMap((group) => (group.length === longest ? halves(group) : [group])));
}
