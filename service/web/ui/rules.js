/** The rules, in a few illustrated lines. */

import { LEVELS } from "../game/levels.js";
import { t } from "../text/index.js";
import { cardView, runsView } from "./cards.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { aloud } from "./voice.js";

const rule = ([title, text], ...picture) =>
  h(
    "li",
    h(".illustration", picture),
    aloud(h("p", h("strong", title), text), `${title}. ${text}`),
  );

export function showRules() {
  const { title, goal, draw, discard, rami, wild, levels, or } = t.rules;
  // No sign comes between two cards, where a child would read it as "greater than".
  const thrown = h("span.thrown", icon("throw"), cardView("13"));
  return dialog(
    title,
    h(
      "ol.rules",
      rule(goal, runsView(LEVELS[1].example)),
      rule(draw, cardView(null), or, cardView("7")),
      rule(discard, thrown),
      rule(rami, h("span.shout", t.rami)),
      rule(wild, runsView([["C", "3", "4"]])),
    ),
    h("p.aside", levels),
  );
}
