/**
 * What the child must not miss, most important first. It follows from the table alone, so nothing
 * is lost to a reload, a hidden tab or a table that has jumped ahead.
 */

import { t } from "../text/index.js";
import { cardInASentence } from "../ui/cards.js";
import { resultInWords } from "../ui/celebration.js";
import { narrate } from "../ui/narration.js";

/** The rules put a seat out at its third timeout in a row. */
const LAST_CHANCE = 2;

/** `mine` is the player's seat, if any, and `seenRound` the last whose result they have seen. */
export function newsOf(table, { mine, name, seenRound }) {
  const { turn, notice, result } = table;
  if (result) return [];
  const { out, timeouts, playedFor } = table.seats[mine] ?? {};
  const round = unseenRound(table, mine, seenRound);
  const myTurn = turn?.seat === mine ? turn : null;
  const isAboutOthers = notice && (mine === undefined || notice.data.seat !== mine);
  return [
    out && t.youAreOut[out],
    !out && myTurn?.expired && t.timeIsUp,
    round && resultInWords(round.rami, roundTitle(round, mine, name)),
    !out && playedFor && !myTurn?.drawn && !myTurn?.expired && playedForYou(playedFor),
    !out && timeouts === LAST_CHANCE && !myTurn?.expired && t.lastChance,
    isAboutOthers && narrate(notice, table, name),
  ].filter(Boolean);
}

const playedForYou = (card) => t.playedForYou(cardInASentence(card));

/** The last round, until the child has seen its result or played on. The ending tells of a game's. */
export function unseenRound({ lastRound, seats, options, result }, mine, seenRound = 0) {
  if (!lastRound || result || lastRound.round <= seenRound) return null;
  const isTheEnd = seats.some(({ points }) => points >= options.points_to_win);
  const hasPlayedOn = seats[mine]?.lastDraw > lastRound.version && !seats[mine].timeouts;
  return isTheEnd || hasPlayedOn ? null : lastRound;
}

export function roundTitle({ rami }, mine, name) {
  if (!rami) return t.events.stalemate;
  return rami.seat === mine ? t.youScore : t.scores(name(rami.seat));
}
