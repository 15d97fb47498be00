/** Arranging a hand: in order, with the cards that follow each other grouped. */

export const CHAMELEON = "C";
export const CHAMELEON_STANDS_FOR = [1, 2];

const SHORT_HAND = 5;
const LONGEST_ROW = 6;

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

/** A hand too long for a phone makes two rows. A run is parted only if it is too long for one. */
export function rowsOf(groups) {
  if (groups.flat().length <= SHORT_HAND) return [groups];

  const width = (rows) => Math.max(...rows.map((row) => row.flat().length));
  const cutAt = (place) => [groups.slice(0, place), groups.slice(place)];
  const [inOrder] = groups.map((_, place) => cutAt(place)).sort((a, b) => width(a) - width(b));
  if (width(inOrder) <= LONGEST_ROW) return inOrder;

  const longest = groups.reduce((a, b) => (b.length > a.length ? b : a));
  if (longest.length <= LONGEST_ROW) return [[longest], groups.filter((g) => g !== longest)];
  const halves = [longest.slice(0, longest.length >> 1), longest.slice(longest.length >> 1)];
  return rowsOf(groups.flatMap((group) => (group === longest ? halves : [group])));
}
