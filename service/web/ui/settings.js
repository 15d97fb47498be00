/** Controls for the choices that this browser remembers. */

import { DIFFICULTIES, LEVELS } from "../game/levels.js";
import { choices, choose } from "../game/setup.js";
import { t } from "../text/index.js";
import { runsView } from "./cards.js";
import { choice } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

export const setting = (name, values, labelOf, legend = t.settings[name]) =>
  choice(legend, values, {
    chosen: choices()[name],
    labelOf,
    onChoose: (value) => choose({ [name]: value }),
  });

/** One, two or three stars tell the robots apart for a child who cannot read. */
export function difficultyChoice(legend) {
  const tile = (difficulty) => [
    h(
      "span.strength",
      DIFFICULTIES.slice(0, DIFFICULTIES.indexOf(difficulty) + 1).map(() => icon("star")),
    ),
    t.difficulties[difficulty],
  ];
  return setting("difficulty", DIFFICULTIES, tile, legend);
}

export function levelChoice(onChange) {
  const tile = (level) => [
    h("span.sample", { "aria-hidden": true }, runsView(LEVELS[level].example)),
    h("strong", t.level(level)),
    h("small", t.levelGoals[level]),
  ];
  const tiles = setting("level", [1, 2, 3], tile);
  tiles.classList.add("levels");
  tiles.onchange = onChange;
  return tiles;
}
