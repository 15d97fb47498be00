/** What keeps a name from being given to a pupil. */

export const MOST_PUPILS = 60;
const LONGEST_NAME = 40;

const keyOf = (name) => name.normalize("NFC").toLowerCase().replace(/[\s.]+/g, " ").trim();

/** For each name: enrolled (the class has it already), double, length, or null. */
export function faultsOf(names, enrolled) {
  const keys = names.map(keyOf);
  const taken = new Set(enrolled.map(({ name }) => keyOf(name)));
  return keys.map((key, place) => {
    if (!key || [...names[place]].length > LONGEST_NAME) return "length";
    if (taken.has(key)) return "enrolled";
    return keys.indexOf(key) === keys.lastIndexOf(key) ? null : "double";
  });
}
