/** What a Tournament says of each player's place. It is pure, and gives the keys of words. */

export const playersIn = ({ standings }) => standings.filter(({ left }) => !left);

/** Until somebody has scored, all are level, and "first" would mislead. */
export const isRanked = ({ standings }) => standings.some(({ points }) => points > 0);

/** Why a row is where it is, beyond its points, and whether its player is away. */
export function notesOn(row, tournament) {
  const { standings, result } = tournament;
  const shares = standings.some((other) => other !== row && other.rank === row.rank);
  const place = isRanked(tournament) ? [shares && "shared", row.tie_break] : [];
  const away = row.left
    ? row.tie_break !== "removed" && "left"
    : row.resting && !result && "resting";
  return [...place, away].filter(Boolean);
}

/** The rows on each step. Two who share first place leave the second step empty. */
export function medals({ result, standings }) {
  if (result?.reason !== "completed") return [];
  const earned = standings.filter(
    ({ points, tie_break }) => points > 0 && tie_break !== "removed" && tie_break !== "absent",
  );
  return [1, 2, 3]
    .map((rank) => earned.filter((row) => row.rank === rank))
    .filter((rows) => rows.length);
}

/** What an ended game did for a player. Null if it is not theirs, or has yet to be scored. */
export function outcomeOf(game, { pairings, result }, playerId) {
  const pairing = pairings.find(({ game_id }) => game_id === game.id);
  if (!pairing || (!pairing.points && result)) return game.you ? "dropped" : null;
  const earned = pairing.points?.[pairing.player_ids.indexOf(playerId)];
  if (earned === undefined) return null;
  if (!game.round) return earned ? "aloneAtTheTable" : "notReady";
  return earned === 1 ? "point" : earned ? "halfAPoint" : "noPoint";
}
