/**
 * A guest's `recovery_secret`, in a form that can be copied by hand.
 *
 * It ends in two check characters, so that a slip of the hand is told apart from an erased player.
 */

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const RANDOM_LENGTH = 30;
const CHECK_PRIME = 1021;

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_LENGTH));
  return withCheck(Array.from(bytes, (byte) => ALPHABET[byte % 32]).join(""));
}

export const spellKey = (key) => key.match(/.{4}/g).join("-");

/** The key that was typed, or null if it has a slip in it. */
export function readKey(typed) {
  const key = typed.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  const wellFormed = key.length === RANDOM_LENGTH + 2;
  return wellFormed && key === withCheck(key.slice(0, RANDOM_LENGTH)) ? key : null;
}

function withCheck(random) {
  const sum = [...random].reduce((sum, c) => (sum * 32 + ALPHABET.indexOf(c)) % CHECK_PRIME, 0);
  return random + ALPHABET[sum >> 5] + ALPHABET[sum & 31];
}
