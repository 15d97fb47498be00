/** One child's name: which part is the first name, and how little tells two children apart. */

import { plain } from "./cells.js";

const PARTICLE = /^(de|du|des|le|la|da|di|do|dos|del|van|von|der|den|ben|el|al|ait|mac)$/;
const INITIAL = /^\p{Lu}\p{Ll}{0,2}\.$/u;

export const inCapitals = (word) =>
  /\p{Lu}.*\p{Lu}/u.test(word) && !/\p{Ll}/u.test(word.replace(/^(Ma?c|[dl]['’])/, ""));

/** A particle stays with the word after it: "Le Gall" is one word. */
export function wordsOf(whole) {
  const words = [];
  let joins = false;
  const all = whole.split(" ");
  for (const word of all) {
    words.push(joins ? `${words.pop()} ${word}` : word);
    // Ben and Mac are also first names, when one word is all that follows.
    joins = PARTICLE.test(plain(word)) && all.length > 2;
  }
  return words;
}

/** `{given, surname}` where the name itself shows which is which, and otherwise null. */
export function splitByLook(whole) {
  const words = whole.split(" ");
  if (words.length === 1) return { given: whole, surname: "" };
  const capitals = words.filter(inCapitals);
  const others = words.filter((word) => !inCapitals(word) && !/^(de|du|des|van|von)$/.test(word));
  const given = others.filter((word) => !INITIAL.test(word)).join(" ");
  if (capitals.length && given) return { given, surname: capitals.join(" ") };
  // The teacher's own way to tell two children apart is kept.
  return INITIAL.test(words.at(-1)) ? { given: whole, surname: "" } : null;
}

/** `order` is givenFirst, surnameFirst, or whole for a first name of several words. */
export function splitInOrder(whole, order) {
  if (order === "whole") return { given: whole, surname: "" };
  const words = wordsOf(whole);
  const unsure = words.length !== 2;
  const given = order === "givenFirst" ? words.shift() : words.pop();
  return { given, surname: words.join(" "), unsure };
}

/** A name that is all in one case gets its capitals. Any other is as its owner writes it. */
function capitalised(name) {
  if (name !== name.toUpperCase() && name !== name.toLowerCase()) return name;
  return name.toLowerCase().replace(/(^|[\s'’-])\p{L}/gu, (start) => start.toUpperCase());
}

/** The first name, with only as much of the surname as sets the child apart from the `others`. */
export function shortName({ given, surname }, others) {
  const rivals = others.filter((other) => plain(other.given) === plain(given));
  const letters = [...capitalised(surname)];
  if (!rivals.length || !letters.length) return capitalised(given);
  const start = (length) => letters.slice(0, length).join("");
  const isShared = (length) =>
    rivals.some((rival) => plain(rival.surname).startsWith(plain(start(length))));
  let length = 1;
  while (length < letters.length && isShared(length)) length++;
  return `${capitalised(given)} ${start(length)}${length < letters.length ? "." : ""}`;
}
