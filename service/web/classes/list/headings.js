/** A list's row of headings, as spreadsheets, ONDE and Pronote write it. */

import { plain } from "./cells.js";

const GIVEN = "prenoms?(?: usuel| d'usage| 1)?|(?:first|given|preferred) ?names?|forenames?";
const SURNAME = "nom (?:de famille|de naissance)|surnames?|(?:last|family) ?names?";
const NAME = "noms?|(?:full )?names?|nom complet";
const AND = "(?: et | and |[ ,/&-]+)";
/** From a PDF, all the headings come in one cell. */
const [BEFORE, AFTER] = [
  "(?:n[°o]\\.? |# )?",
  "(?: (?:date|nee?|sexe|classe|niveau|dob|gender)\\b.*)?",
];
/** A parent's columns say whose they are, and so match nothing here. */
const OF_THE_PUPIL =
  /(?:de l'|des |d')?\b(?:eleves?|enfants?)\b|\b(?:pupil|student|child)(?:'?s)?\b|[:*]|\(s\)/g;

const KINDS = Object.entries({
  given: GIVEN,
  surname: SURNAME,
  surnameFirst: `${BEFORE}(?:${SURNAME}|${NAME})${AND}(?:${GIVEN})${AFTER}`,
  givenFirst: `${BEFORE}(?:${GIVEN})${AND}(?:${SURNAME}|${NAME})${AFTER}`,
  // Beside a column of first names it is the surname, and otherwise the whole name.
  name: `${NAME}|`,
  group: "(?:libelle )?classe|class|division",
}).map(([kind, pattern]) => [kind, new RegExp(`^(?:${pattern})$`)]);

function kindOf(cell) {
  if (!/\p{L}/u.test(cell)) return null;
  const words = plain(cell)
    .replace(/[_\s]+/g, " ")
    .replace(OF_THE_PUPIL, "")
    .trim();
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0];
}

/**
 * Null unless the row is one of headings. Else `people` has `{given, surname}` or `{whole, order}`
 * for each run of columns that names somebody, and `group` is the class's column, or -1.
 */
export function readHeadings(row) {
  const kinds = row.map(kindOf);
  const columns = (...wanted) => kinds.flatMap((kind, at) => (wanted.includes(kind) ? at : []));
  const surnames = kinds.includes("surname") ? columns("surname") : columns("name");
  const people = kinds.includes("given")
    ? columns("given").map((given, nth) => ({ given, surname: surnames[nth] }))
    : columns("name", "surnameFirst", "givenFirst").map((whole) => ({
        whole,
        order: kinds[whole] === "name" ? undefined : kinds[whole],
      }));
  return people.length ? { people, group: kinds.indexOf("group") } : null;
}
