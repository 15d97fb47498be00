/** Fitting a hand on a phone. */

const SHORT_HAND = 5;
const LONGEST_ROW = 6;

/** A long hand makes two rows, in order. A run is parted only if no cut between groups fits. */
export function rowsOf(groups) {
  if (groups.flat().length <= SHORT_HAND) return [groups];

  const width = (rows) => Math.max(...rows.map((row) => row.flat().length));
  const cutAt = (place) => [groups.slice(0, place), groups.slice(place)];
  const [rows] = groups.map((_, place) => cutAt(place)).sort((a, b) => width(a) - width(b));
  if (width(rows) <= LONGEST_ROW) return rows;

  const longest = groups.reduce((a, b) => (b.length > a.length ? b : a));
  const halves = [longest.slice(0, longest.length >> 1), longest.slice(longest.length >> 1)];
  return rowsOf(groups.flatMap((group) => (group === longest ? halves : [group])));
}
