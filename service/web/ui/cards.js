/** Cards, and runs of them. */

import { CHAMELEON } from "../game/runs.js";
import { t } from "../text/index.js";
import { h } from "./dom.js";
import { chameleon } from "./icons.js";

const COLOURS = 8;

export const cardName = (card) => (card === CHAMELEON ? t.chameleon : card);

export const cardInASentence = (card) => (card === CHAMELEON ? t.theChameleon : t.theCard(card));

/** A null card is face down. */
export function cardView(card) {
  if (card === null) return h("span.card.back", { "aria-hidden": true });
  const face = { role: "img", "aria-label": cardName(card), "data-card": card };
  if (card === CHAMELEON) return h("span.card.wild", face, chameleon(), h("span.worth", "1·2"));
  return colouredCard(card, Number(card), face);
}

/** Colours go round the rainbow, so a run looks like one. */
export const colouredCard = (text, colour, attributes) =>
  h("span.card", { ...attributes, "data-colour": colour % COLOURS }, h("span.number", text));

export const groupView = (cards, view = cardView) =>
  h(
    cards.length > 1 ? "span.group.run" : "span.group",
    cards.map((card) => view(card)),
  );

export const runsView = (runs) =>
  h(
    "span.runs",
    runs.map((run) => groupView(run)),
  );
