/**
 * A class's list, as it is pasted from a spreadsheet, a document or a school's export. It is read
 * in the browser, and only the short names that come out of it are ever sent.
 */

import { bare, namesIn, plain, rowsOf, withoutTitles } from "./cells.js";
import { MOST_PUPILS } from "./faults.js";
import { readHeadings } from "./headings.js";
import { inCapitals, shortName, splitByLook, splitInOrder } from "./names.js";

/** Room for a whole school's export, from which one class is then chosen. */
const MOST_CHARACTERS = 300_000;
const MOST_ROWS = 2000;
const MOST_COLUMNS = 200;
const LONGEST_CELL = 2000;
/** What is left of an accent in a file that was opened in the wrong encoding, as in "LÃ©a". */
const GARBLED = /\ufffd|Ã[\u0080-\u009f\u00a1-\u00bf‰ˆ‡€‹]|√[©®´ß]/;

/**
 * Answers `{questions, pupils, leftOut, problem}`.
 *
 * A question is `{id, options}`, and an option `{value, example}`. While the last one has no value
 * in `answers`, there are no pupils. A pupil is `{name, from, unsure}`, where `from` is the name as
 * pasted. `leftOut` has each line that gave no pupil. `problem` is too_long, too_many,
 * garbled or null.
 */
export function readList(pasted, answers = {}) {
  const nothing = { questions: [], pupils: [], leftOut: [], problem: null };
  const rows = pasted.length <= MOST_CHARACTERS && rowsOf(pasted);
  const isTooLong = (row) =>
    row.length > MOST_COLUMNS || row.some((cell) => cell.length > LONGEST_CELL);
  if (!rows || rows.length > MOST_ROWS || rows.some(isTooLong))
    return { ...nothing, problem: "too_long" };
  if (GARBLED.test(pasted)) return { ...nothing, problem: "garbled" };

  const questions = [];
  // Reading goes on with the first option, but what follows from a guess is not shown.
  let guessed = false;
  function ask(id, options) {
    if (!guessed) questions.push({ id, options });
    const answer = options.find(({ value }) => value === answers[id]);
    guessed ||= !answer;
    return (answer ?? options[0]).value;
  }

  const found = underHeadings(rows, ask) ?? withNoHeadings(rows, ask);
  const children = onceEach(split(found, ask));
  if (guessed) return { ...nothing, questions };
  if (children.length > MOST_PUPILS) return { ...nothing, questions, problem: "too_many" };

  const names = children.map((child) =>
    shortName(
      child,
      children.filter((other) => other !== child),
    ),
  );
  const used = new Set(children.flatMap(({ row, nextRow }) => [row, nextRow]));
  const leftOut = rows.filter((row) => !used.has(row)).map((row) => row.filter(Boolean).join(" "));
  const pupils = children.map(({ row, whole, unsure = false }, place) => {
    const isDouble = names.indexOf(names[place]) !== names.lastIndexOf(names[place]);
    // As in "Léa 2" or "Léa (M)", which is how the teacher tells them apart.
    const marked = isDouble && row.join("").match(/^\p{L}+ (\d\d?|\(\S+\))$/u)?.[0];
    return { name: marked || names[place], from: marked || whole, unsure };
  });
  return { questions, pupils, leftOut: leftOut.filter(Boolean), problem: null };
}

const inColumns = (row, given, surname = "") => ({
  row,
  given,
  surname,
  whole: `${given} ${surname}`.trim(),
});

function underHeadings(rows, ask) {
  const top = rows.findIndex(readHeadings);
  if (top < 0) return null;
  const { people, group } = readHeadings(rows[top]);
  // A lone "Prénom" or "Élèves :" may head anything, such as several names on a line.
  if (rows[top].filter(Boolean).length === 1) {
    const [{ given, order }] = people;
    const found = withNoHeadings(rows.slice(top + 1), ask, order);
    return found.map((child) => ({ order: given === undefined ? order : "whole", ...child }));
  }

  // Headings come again on each page of a document.
  let body = rows.slice(top).filter((row) => !readHeadings(row));
  body = body.filter((row) => row.filter(Boolean).length > 1 || withoutTitles(row).length);
  const groups = [...new Set(body.map((row) => row[group]).filter(Boolean))];
  if (groups.length > 1) {
    const options = groups.sort().map((value) => ({ value, example: value }));
    const chosen = ask("group", [...options, { value: "" }]);
    body = body.filter((row) => !chosen || row[group] === chosen);
  }

  function childIn(row, { given, surname, whole, order }) {
    // The registry's first names come with commas between them, the usual one first.
    const [name] = namesIn(
      (row[given ?? whole] ?? "").replace(given === undefined ? /,/g : /,.*/, " "),
    );
    if (!name) return [];
    return whole === undefined
      ? inColumns(row, name, bare(row[surname] ?? ""))
      : { row, whole: name, order };
  }

  const sides = people.map((person) => body.flatMap((row) => childIn(row, person)));
  const filled = sides.filter((side) => side.length);
  if (filled.length < 2) return filled.flat();
  // Two lists side by side, or the children and then their parents.
  const options = filled.map(([{ whole }], value) => ({ value, example: whole }));
  return filled[ask("columns", [...options, { value: "each" }])] ?? filled.flat();
}

/** `order` is known if a lone heading gave it. */
function withNoHeadings(rows, ask, order) {
  const lines = withoutTheTitle(rows)
    .filter((row) => !readHeadings(row))
    .map((row) => {
      const cells = withoutTitles(row).flatMap((cell) => cell.split(/[,;]/));
      return { row, names: cells.flatMap(namesIn) };
    })
    .filter(({ names }) => names.length);
  if (isOneCellToALine(lines)) {
    const pairs = lines.filter((_, place) => place % 2 === 0);
    return pairs.map(({ row, names }, nth) => {
      const next = lines[2 * nth + 1];
      return { row, nextRow: next.row, whole: `${names[0]} ${next.names[0]}` };
    });
  }
  const several = lines.filter(({ names }) => names.length > 1);
  const each = lines.flatMap(({ row, names }) => names.map((whole) => ({ row, whole })));
  if (!several.length) return each;

  const column = columnByLook(several) ?? (order && Number(order === "surnameFirst"));
  const [{ names: sample }] = several;
  if (column === undefined && lines.length === 1 && sample.length > 2) return each;
  const options = sample.slice(0, 4).map((example, value) => ({ value, example }));
  const chosen = column ?? ask("columns", [...options, { value: "each" }]);
  if (chosen === "each") return each;

  // In a table, a lone cell above the first full row is its title.
  const body = lines.slice(several.length > lines.length / 2 ? lines.indexOf(several[0]) : 0);
  const isWhole =
    several.filter(({ names }) => names[chosen]?.includes(" ")).length > several.length / 2;
  return body.map(({ row, names }) => {
    if (isWhole || !names[chosen]) return { row, whole: names[chosen] ?? names[0] };
    return inColumns(row, names[chosen], names[chosen ? chosen - 1 : 1]);
  });
}

/** A table copied from a document may come so: "MARTIN", "Léa", "ROUX", "Tom". */
function isOneCellToALine(lines) {
  const shape = lines.map(({ names }) => (names.length > 1 ? " " : Number(inCapitals(names[0]))));
  return /^((10){2,}|(01){2,})$/.test(shape.join(""));
}

/** A first line of several words that an empty one sets apart, or that alone begins with a grade. */
function withoutTheTitle(rows) {
  const shape = rows.map((row) => (row.some(Boolean) ? "x" : " ")).join("");
  const top = shape.indexOf("x");
  const [title = "", ...more] = rows[top]?.filter(Boolean) ?? [];
  const hasGrade = (row) => /^(T?PS|MS|GS|CP|C[EM][12])\b[^:]*$/.test(row.join(""));
  const standsOut =
    /^ *x +xx/.test(shape) || (rows.filter(hasGrade).length === 1 && hasGrade([title]));
  return standsOut && !more.length && !splitByLook(namesIn(title)[0] ?? "") ? rows.slice(top + 1) : rows;
}

/** The column of first names, if capitals show it, as they do in most French lists. */
function columnByLook(lines) {
  const mostly = (test) => lines.filter(({ names }) => test(names)).length > 0.8 * lines.length;
  const isWhole = (name) => Boolean(splitByLook(name)?.surname);
  if (mostly(([first, ...rest]) => isWhole(first) && !rest.some(isWhole))) return 0;
  if (mostly((names) => names.some(isWhole))) return undefined;
  if (mostly(([first, second]) => inCapitals(first) && !inCapitals(second))) return 1;
  if (mostly(([first, second]) => !inCapitals(first) && inCapitals(second))) return 0;
}

/** Gives each child a `given` and a `surname`. */
function split(found, ask) {
  const children = found.map((child) => ({
    ...(!child.given && splitByLook(child.whole)),
    ...child,
  }));
  const unclear = children.filter(({ given, order }) => !given && !order);
  const asked = unclear.length > 0 && ask("order", ordersFor(unclear[0].whole, found.length));
  return children.flatMap((child) => {
    const order = child.order ?? asked;
    if (child.given) return child;
    if (order !== "each") return { ...child, ...splitInOrder(child.whole, order) };
    return child.whole.split(" ").map((word) => inColumns(child.row, word));
  });
}

function ordersFor(whole, children) {
  const options = ["givenFirst", "surnameFirst", "whole"].map((value) => ({
    value,
    example: splitInOrder(whole, value).given,
  }));
  const mayBeAList = children === 1 || whole.split(" ").length > 2;
  return mayBeAList ? [...options, { value: "each" }] : options;
}

/**
 * The same full name again is the same child, as when a list is pasted twice or has a row for each
 * parent. The same first name alone may well be another child, so the teacher is shown both.
 */
function onceEach(children) {
  const seen = new Set();
  return children.filter(({ given, surname }) => {
    const key = plain(`${given}\n${surname}`);
    return !surname || (!seen.has(key) && seen.add(key));
  });
}
