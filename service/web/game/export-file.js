/** Reading an export as people pass them around. This only makes it safe to show: it is no audit. */

import { LEVELS } from "./levels.js";
import { EMPTY_TABLE, evolve } from "./table.js";

const FORMAT = 1;
const MAX_MEGABYTES = 256;

/** `code` names the cause, and `figure` is the size, format or event number that goes with it. */
export class UnreadableExport extends Error {
  constructor(code, figure) {
    super(code);
    Object.assign(this, { code, figure });
  }
}

export async function readExport(file) {
  requireSmall(file.size);
  const bytes = await bytesOf(file).catch(() => {
    throw new UnreadableExport("unopened");
  });
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const record = parse(decode(isGzip ? await gunzip(file) : bytes).trim());
  if (Number.isInteger(record?.format) && record.format > FORMAT && "game_id" in record) {
    throw new UnreadableExport("newer", record.format);
  }
  if (record?.format !== FORMAT || !Array.isArray(record.events)) {
    throw new UnreadableExport("foreign");
  }
  return record;
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

function requireSmall(size) {
  if (size > MAX_MEGABYTES * 2 ** 20) throw new UnreadableExport("too_large", MAX_MEGABYTES);
}

/** A piece at a time, since a small file can unpack to any size. Safari has this from 16.4. */
async function gunzip(file) {
  if (typeof DecompressionStream === "undefined") throw new UnreadableExport("packed");
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces = [];
  for (let size = 0; ;) {
    const { done, value } = await reader.read().catch(() => {
      throw new UnreadableExport("truncated");
    });
    if (done) return bytesOf(new Blob(pieces));
    pieces.push(value);
    requireSmall((size += value.length));
  }
}

/** PowerShell writes UTF-16. JSON starts in ASCII, so a zero byte gives it away with no BOM too. */
function decode(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if (first === 0xff || second === 0) encoding = "utf-16le";
  if (first === 0xfe || first === 0) encoding = "utf-16be";
  return new TextDecoder(encoding).decode(bytes);
}

function parse(text) {
  if (!text) throw new UnreadableExport("empty");
  try {
    return JSON.parse(text);
  } catch {
    if (/"type":\s*"(checkpoint|player)"/.test(text.slice(0, 1000))) {
      throw new UnreadableExport("many_games");
    }
    const beganWell = /^\{\s*"(format|game_id|seed|events|key_id|signature)"/.test(text);
    throw new UnreadableExport(beganWell ? "truncated" : "foreign");
  }
}

/** Each event from the first deal on, with the table that it leaves. */
export function momentsOf({ events }) {
  let table = EMPTY_TABLE;
  const moments = events.map(withItsNulls).map((event, place) => {
    if (!fits(event, place, table)) throw new UnreadableExport("damaged", place + 1);
    table = evolve(table, event);
    return { event, table };
  });
  if (!table.result) throw new UnreadableExport("truncated");
  if (!table.round) throw new UnreadableExport("never_dealt");
  return moments.filter(({ table }) => table.round);
}

/** The fields that may be null, and that the table reads. A generated client leaves those out. */
const NULLS = new Map([
  ["joined", { difficulty: null }],
  ["discarded", { next: null }],
  ["forfeited", { next: null }],
  ["rami", { chameleon_as: null }],
  ["ended", { winner: null }],
]);

const withItsNulls = (event) =>
  event?.data ? { ...event, data: { ...NULLS.get(event.type), ...event.data } } : event;

const SEAT_EVENTS = "joined left readied went_away came_back hinted timed_out forfeited".split(" ");

const isCard = (card) => typeof card === "string" && /^(C|[12]?\d|3[01])$/.test(card);
const isHand = (cards) => Array.isArray(cards) && cards.length <= 8 && cards.every(isCard);
const areHands = (hands) => Array.isArray(hands) && hands.length <= 4 && hands.every(isHand);

/** Whether the event can be shown on this table. */
function fits(event, place, table) {
  const { type, data, version } = event ?? {};
  if (version !== place + 1 || !data || (type === "created") !== (place === 0)) return false;
  const isSeat = (seat) => Number.isInteger(seat) && seat in table.seats;
  if (data.next && !isSeat(data.next.seat)) return false;

  switch (type) {
    case "created":
      return (
        [1, 2, 3].includes(data.level) &&
        [2, 3, 4].includes(data.players) &&
        data.players <= LEVELS[data.level].maxPlayers &&
        Number.isInteger(data.options?.points_to_win)
      );
    case "dealt":
      return (
        data.round === table.round + 1 &&
        areHands(data.hands) &&
        data.hands.length === table.seats.length &&
        isCard(data.face_up)
      );
    case "drew":
      return (
        isSeat(data.seat) &&
        data.seat === table.turn?.seat &&
        !table.turn.drawn &&
        isCard(data.card)
      );
    case "discarded":
      return isSeat(data.seat) && table.seats[data.seat].hand.includes(data.card);
    case "reshuffled":
      return data.stock_size === table.discardPile.length;
    case "rami":
      return isSeat(data.seat) && areHands(data.runs);
    case "ended":
      return data.winner === null || isSeat(data.winner);
    case "stalemate":
      return true;
    default:
      return SEAT_EVENTS.includes(type) && isSeat(data.seat);
  }
}
