/** What a waiting room and the offer of a rematch have to show. */

import { awaitsMe } from "../sdk/ready.js";

/**
 * `table` is the fold of the game's events, `offline` lists seats, and `before` is the game that a
 * rematch follows. Only that game still names those who have said no.
 */
export function waitingRoomOf({ game, table, offline, before }) {
  const { you, seats, ready_by, bots_fill_at, creator_id, options } = game;
  const isFull = Boolean(ready_by);
  const isAsked = Boolean(game.rematch_of) && awaitsMe(game);
  const isOpen = Boolean(you) && !isFull;
  const maker = seats.find(({ player_id }) => player_id && player_id === creator_id);
  const makerHasGone = options.visibility === "public" && offline.includes(maker?.seat);
  const mayStart = maker?.seat === you?.seat || bots_fill_at || table.wasFull || makerHasGone;
  return {
    isFull,
    isAsked,
    maySit: !you && !isFull,
    mayStart: isOpen && !isAsked && Boolean(mayStart),
    robotsAreComing: isOpen && Boolean(bots_fill_at),
    code: isOpen ? game.invite_code : null,
    someoneWasLate: !isFull && !(you && before) && table.someoneWasLate,
    missing: isOpen && before ? whoIsMissing(game, table, before) : [],
  };
}

/** Those who played `before` and have left its rematch: `{seat, why}`. */
export function whoIsMissing({ seats }, { leavers }, before) {
  const isSeated = (id) => seats.some(({ player_id }) => player_id === id);
  const reasons = new Map(leavers.map(({ player_id, reason }) => [player_id, reason]));
  return before.seats
    .filter(({ player_id }) => reasons.has(player_id) && !isSeated(player_id))
    .map((seat) => ({ seat, why: reasons.get(seat.player_id) ? "didNotAnswer" : "declined" }));
}

/**
 * What a result offers: a `step` of "ask", "answer", "join", "off" or null, and the seats of those
 * who are `keen`. `rematch` is its Game, or null while there is none that the player can see.
 */
export function offerOf({ game, rematch, mayAsk, hasDeclined }) {
  const only = (step) => ({ step, keen: [] });
  if (!rematch) return only(mayAsk && !game.rematch_id ? "ask" : null);
  const { result, round, you, seats } = rematch;
  if (result) return only(round ? null : "off");
  if (round) return only(you && !seats[you.seat].out ? "join" : null);
  if (!you && (hasDeclined || seats.every(({ kind }) => kind !== "open"))) return only(null);
  const keen = seats.filter(
    ({ kind, ready, seat }) => kind === "human" && ready && seat !== you?.seat,
  );
  return { step: "answer", keen };
}
