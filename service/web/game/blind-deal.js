/**
 * A deal that the server could not choose. It commits to a secret seed; this browser then adds
 * entropy of its own, and checks that the cards followed from both. `docs/format.md` has the recipe.
 */

import { newEntropy } from "../sdk/ready.js";
import { recall, remember } from "../storage.js";
import { LEVELS, numbersOf } from "./levels.js";
import { CHAMELEON } from "./runs.js";

const GAMES_KEPT = 20;
const WORD_VALUES = 2 ** 32;

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const utf8 = (text) => new TextEncoder().encode(text);

/**
 * `{seat, commitment, sent, taken}`: what this browser saw, all the entropy that it then sent, and
 * the versions between which the server last said that it had taken some.
 */
const receipts = () => recall("receipts") ?? [];
const keyOf = ({ id, you }) => `${id} ${you?.seat}`;
const receiptFor = (game) => receipts().find(({ seat }) => seat === keyOf(game));

function amendReceipt(game, changes) {
  const seat = keyOf(game);
  const receipt = { seat, commitment: game.seed_commitment, ...receiptFor(game), ...changes };
  const others = receipts().filter((each) => each.seat !== seat);
  remember("receipts", [...others, receipt].slice(-GAMES_KEPT));
}

/** The receipt is kept before anything is sent, so that it outlives a reload. */
export function freshEntropy(game) {
  if (game.options.start !== "when_ready") return null;
  const entropy = newEntropy();
  amendReceipt(game, { sent: [...(receiptFor(game)?.sent ?? []), entropy] });
  return entropy;
}

export function noteTaken(game, answer) {
  if (receiptFor(game)) amendReceipt(game, { taken: [game.version, answer.version] });
}

/**
 * Whether the log holds our entropy, under the same commitment. Null if there is nothing to check,
 * as when the player's other device answered the check that counted.
 */
export function entropyWasRecorded(game, table) {
  const receipt = receiptFor(game);
  if (!receipt || game.scripted || !table.round) return null;
  if (receipt.commitment !== game.seed_commitment) return false;
  const { entropy, readiedAt } = table.seats[game.you.seat];
  if (receipt.sent.includes(entropy)) return true;
  const [after, upTo] = receipt.taken ?? [];
  return after < readiedAt && readiedAt <= upTo ? false : null;
}

/** Over plain http, browsers offer no hashes. */
export const canRedeal = () => Boolean(crypto.subtle);

/** Given the `seed` that the end reveals: whether every deal that we saw follows from it. */
export async function dealsFollowFrom(seed, game, table) {
  const secret = fromHex(seed);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", secret));
  if (toHex(digest) !== receiptFor(game).commitment) return false;

  const entropies = table.seats.map(({ entropy }) => entropy ?? "").join(",");
  const mixed = await hmac(secret, utf8(`rami/entropy/${entropies}`));
  const key = await hmac(mixed, utf8("rami/shuffle"));
  const { handSize } = LEVELS[table.level];
  const deck = [...numbersOf(table.level).map(String), CHAMELEON];

  for (const { stockNumber, hands, faceUp } of table.deals) {
    const cards = await shuffled(deck, key, stockNumber);
    for (const seen of hands.filter((hand) => hand.length)) {
      const dealt = cards.splice(0, handSize);
      if (!seen.every((card) => card === null || dealt.includes(card))) return false;
    }
    if (cards[0] !== faceUp) return false;
  }
  return true;
}

async function shuffled(deck, key, counter) {
  const words = wordsOf(key, counter);
  const order = [...deck];
  for (let place = order.length - 1; place > 0; place--) {
    // Words past the last whole multiple would favour small results.
    const fair = WORD_VALUES - (WORD_VALUES % (place + 1));
    let word = Infinity;
    while (word >= fair) word = (await words.next()).value;
    const other = word % (place + 1);
    [order[place], order[other]] = [order[other], order[place]];
  }
  return order;
}

async function* wordsOf(key, counter) {
  const message = new DataView(new ArrayBuffer(8));
  message.setUint32(0, counter);
  for (let block = 0; ; block++) {
    message.setUint32(4, block);
    const words = new DataView((await hmac(key, message)).buffer);
    for (let at = 0; at < words.byteLength; at += 4) yield words.getUint32(at);
  }
}

async function hmac(secret, message) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, algorithm, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
}
