/** The words, in the first of the browser's languages that we speak. A portal may choose instead. */

import { portal } from "../embedding.js";
import en from "./en/index.js";
import fr from "./fr/index.js";

const TEXTS = { en, fr };
const wanted = [portal?.lang ?? "", ...navigator.languages].map((tag) =>
  tag.split("-")[0].toLowerCase(),
);

export const language = wanted.find((tag) => Object.hasOwn(TEXTS, tag)) ?? "en";
export const t = TEXTS[language];
