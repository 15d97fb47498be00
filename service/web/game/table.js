/**
 * The table as the events leave it. One fold serves live play, where a hidden card is null, and
 * the replay, where none is. It knows no rules: the server says which moves are legal.
 */

import { LEVELS } from "./levels.js";

export const EMPTY_TABLE = {
  version: 0,
  level: null,
  options: null,
  /**
   * As `EMPTY_SEAT`. `out` is null, or why the seat is out. `timeouts` counts those in a row, and
   * `playedFor` is the card that the last discarded. `lastDraw` is the version of its last `drew`.
   */
  seats: [],
  /** At a rematch, a player's yes and entropy stand when another leaves. */
  isRematch: false,
  seatsTaken: 0,
  wasFull: false,
  /** Who has left before the deal: `{player_id, reason}`, with a reason unless they chose to. */
  leavers: [],
  /** Whether anyone has lost their seat by not being ready. */
  someoneWasLate: false,
  round: 0,
  /** `{stockNumber, hands, faceUp}` for each round. A turned-over pile counts as a stock too. */
  deals: [],
  stocksMade: 0,
  stockSize: 0,
  /** Bottom card first. */
  discardPile: [],
  /** `{seat, deadline, drawn, expired}`, where `drawn` is null or `{pile, card}`. */
  turn: null,
  /** The seat that forfeited last. */
  lastOut: null,
  /** `{seat, runs, chameleon_as}`, from a Rami until the next deal. */
  rami: null,
  /** `{round, version, rami}` of the last round to end. `rami` is null after a stalemate. */
  lastRound: null,
  /** The last `reshuffled`, `timed_out` or `forfeited`, until somebody next plays in time. */
  notice: null,
  /** `{winner, reason}` */
  result: null,
};

const EMPTY_SEAT = {
  difficulty: null,
  hand: [],
  points: 0,
  entropy: null,
  out: null,
  timeouts: 0,
  playedFor: null,
  lastDraw: 0,
};

/** New types of event may appear. They change nothing here. */
export function evolve(table, { type, data, version }) {
  const changes = Object.hasOwn(CHANGES, type) ? CHANGES[type](table, data) : {};
  return { ...table, ...changes, notice: noticeAfter(table, type, data), version };
}

function noticeAfter({ notice, turn }, type, data) {
  if (["reshuffled", "timed_out", "forfeited"].includes(type)) return { type, data };
  const isPlayedInTime = (type === "drew" || type === "discarded") && !turn?.expired;
  return isPlayedInTime || type === "dealt" ? null : notice;
}

const CHANGES = {
  created: (_, { level, options, players, rematch_of }) => ({
    level,
    options,
    isRematch: Boolean(rematch_of),
    seats: Array(players).fill(EMPTY_SEAT),
  }),

  joined: (table, { seat, difficulty }) => ({
    seats: withSeat(table, seat, { difficulty }),
    seatsTaken: table.seatsTaken + 1,
    wasFull: table.wasFull || table.seatsTaken + 1 === table.seats.length,
  }),

  left: (table, { seat, player_id, reason }) => ({
    seats: table.seats.map((each, n) =>
      table.isRematch && n !== seat ? each : { ...each, entropy: null },
    ),
    leavers: [...table.leavers, { player_id, reason }],
    seatsTaken: table.seatsTaken - 1,
    someoneWasLate: table.someoneWasLate || reason === "not_ready",
  }),

  readied: (table, { seat, entropy }) => ({
    seats: withSeat(table, seat, { entropy, readiedAt: table.version + 1 }),
  }),

  dealt(table, { round, hands, face_up, next }) {
    const { handSize, deckSize } = LEVELS[table.level];
    const hidden = Array(handSize).fill(null);
    const seats = table.seats.map((seat, n) => ({
      ...seat,
      hand: seat.out ? [] : (hands[n] ?? hidden),
      playedFor: null,
    }));
    const stockSize = deckSize - seats.flatMap(({ hand }) => hand).length - 1;
    const stocksMade = table.stocksMade + 1;
    const deal = { stockNumber: stocksMade, hands: seats.map(({ hand }) => hand), faceUp: face_up };
    const piles = { stockSize, stocksMade, discardPile: [face_up] };
    return { round, seats, ...piles, deals: [...table.deals, deal], turn: open(next), rami: null };
  },

  drew: (table, { seat, pile, card }) => ({
    seats: withSeat(table, seat, {
      hand: [...table.seats[seat].hand, card],
      lastDraw: table.version + 1,
    }),
    turn: { ...table.turn, drawn: { pile, card } },
    ...(pile === "stock"
      ? { stockSize: table.stockSize - 1 }
      : { discardPile: table.discardPile.slice(0, -1) }),
  }),

  reshuffled: (table, { stock_size }) => ({
    stockSize: stock_size,
    stocksMade: table.stocksMade + 1,
    discardPile: [],
  }),

  discarded: (table, { seat, card, next }) => ({
    seats: withSeat(table, seat, {
      hand: without(table.seats[seat].hand, card),
      ...(table.turn?.expired ? { playedFor: card } : { timeouts: 0, playedFor: null }),
    }),
    discardPile: [...table.discardPile, card],
    turn: open(next),
  }),

  rami: (table, rami) => ({
    seats: withSeat(table, rami.seat, {
      hand: rami.runs.flat(),
      points: table.seats[rami.seat].points + 1,
    }),
    rami,
    lastRound: roundEnding(table, rami),
  }),

  stalemate: (table) => ({ lastRound: roundEnding(table, null) }),

  timed_out: (table, { seat }) => ({
    seats: withSeat(table, seat, { timeouts: table.seats[seat].timeouts + 1 }),
    turn: table.turn && { ...table.turn, expired: true },
  }),

  forfeited: (table, { seat, reason, next }) => ({
    seats: withSeat(table, seat, { hand: [], out: whyOut(table, reason) }),
    lastOut: seat,
    stockSize: table.stockSize + table.seats[seat].hand.length,
    turn: table.turn && table.turn.seat !== seat ? table.turn : open(next),
  }),

  ended: (_, result) => ({ result, turn: null }),
};

const roundEnding = ({ round, version }, rami) => ({ round, version: version + 1, rami });

const open = (next) => next && { ...next, drawn: null, expired: false };

/** With no clock, `timeouts` means a month's absence. A reason that we do not know is a removal. */
function whyOut({ options }, reason) {
  if (reason === "timeouts") return options.turn_seconds ? "timeouts" : "away";
  return reason === "resigned" ? "resigned" : "removed";
}

const withSeat = (table, number, changes) =>
  table.seats.map((seat, n) => (n === number ? { ...seat, ...changes } : seat));

/** A card that we never saw enter the hand was one of its hidden ones. */
function without(hand, card) {
  const place = hand.indexOf(hand.includes(card) ? card : null);
  return hand.filter((_, n) => n !== place);
}
