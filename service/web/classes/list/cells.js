/** From pasted text to rows of cells, and from a cell to the names that it may hold. */

import { dsvFormat } from "../../vendor/d3-dsv/d3-dsv-3.0.2.js";

/** A spreadsheet's cells may hold commas, so a comma parts cells only where nothing else does. */
const DELIMITERS = ["\t", ";", "|", ","];

/** Words of a title, a footer or an adult's line. Like all patterns here, for `plain` text. */
const NOT_A_CHILD =
  /\b(ecole|school|academie|annee|year|liste|list|total|effectif|enseignante?s?|teachers?|maitresse|professeure?|directeur|directrice|atsem|mme|madame|monsieur|mrs?|ms|miss|edite|imprime|printed|page \d+)\b|^m\. /;
/** Words that may stand before a colon and several children. */
const A_GROUP =
  /\b(classe|class|groupe|group|grade|equipe|team|table|filles|garcons|girls|boys|eleves|pupils|students|prenoms|noms|names)\b/;

/** What lies between names: "et", a dash, a note in brackets, a number, a date, an address… */
const BETWEEN_NAMES =
  /\([^()]*\)|\[[^[\]]*\]|[^\s\d@]{0,64}[\d@]\S*| [-–—/&+] | (?:et|and|born|n[ée]e?s? le) |[\n•·▪◦*☐]| (?:TPS|PS|MS|GS|CP|ULIS)(?:[-/]\w+)*(?= )/g;
/** In lower case only, since Avril and Mai are also first names. */
const A_DATE =
  /(?:\b(?:[Ll]undi|[Mm]ardi|[Mm]ercredi|[Jj]eudi|[Vv]endredi) )?\b\d\d?(?:er)? (?:janv(?:ier)?|févr(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|août|sept(?:embre)?|oct(?:obre)?|nov(?:embre)?|déc(?:embre)?)(?![\p{L}-])/gu;
const SEX = /^(f|m|g|h|x|fille|garcon|feminin|masculin|female|male|girl|boy|oui|non|yes|no|[a-z])$/;

/** Lower case, with no accents: the form in which words are compared. */
export const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

/** A row for each line, empty ones included, with its cells trimmed. */
export function rowsOf(pasted) {
  let text = pasted
    .normalize("NFC")
    .replace(/\r\n?|[\v\f\u2028\u2029]/g, "\n")
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\p{Co}]/gu, "")
    .replace(/\p{Zs}+/gu, " ");
  // A quote that is never closed would take the rest of the list for one cell.
  if (text.split('"').length % 2 === 0) text = text.replace(/"/g, "");
  const delimiter = DELIMITERS.find((each) => text.includes(each)) ?? "\t";
  const rows = dsvFormat(delimiter).parseRows(text);
  return rows.map((row) => row.map((cell) => cell.trim()));
}

/** The cells of a row that may hold children: none of a title's, and no label such as "Filles :". */
export function withoutTitles(row) {
  const place = row.findIndex(Boolean);
  if (place < 0) return [];
  const [label, ...rest] = row[place].split(":");
  const [opening] = piecesOf(label);
  const title = [label.match(/^page \d+/i)?.[0], opening].filter(Boolean).map(plain).join(" ");
  if (NOT_A_CHILD.test(title)) return [];
  if (!A_GROUP.test(title) && (opening || !rest.length)) return row;
  const cells = [rest.join(" "), ...row.slice(place + 1)];
  return rest.length && cells.join(",").split(",").flatMap(namesIn).length > 1 ? cells : [];
}

/** What may be names in a cell, such as "MARTIN Léa" in "3. MARTIN Léa 12/03/2019 F CP". */
export function namesIn(cell) {
  const pieces = piecesOf(cell.replace(/:.*/s, ""));
  const end = pieces.findIndex((piece) =>
    [NOT_A_CHILD, A_GROUP].some((it) => it.test(plain(piece))),
  );
  return pieces.slice(0, end < 0 ? undefined : end).filter((piece) => !SEX.test(plain(piece)));
}

const piecesOf = (cell) =>
  ` ${cell.replace(/(\d[.)-]{1,2})(?=\p{L})/gu, "$1 ")} `
    .replace(/ [Nn][°º]/g, " ")
    .replace(A_DATE, "0")
    .split(BETWEEN_NAMES)
    .map(bare)
    .filter(Boolean);

/** Without the bullets, quotes and full stop around it. An initial keeps its own. */
export const bare = (text) =>
  text
    .replace(/["“”«»]/g, "")
    .replace(/\s+/g, " ")
    .match(/\p{L}(?:.*[\p{L}\p{M}])?/u)?.[0]
    .replace(/ \p{Lu}$/u, "$&.") ?? "";
