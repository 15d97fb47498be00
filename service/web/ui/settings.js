/** Controls for the choices that this browser remembers. */

import { LEVELS } from "../game/levels.js";
import { choices, choose } from "../game/setup.js";
import { t } from "../text/index.js";
import { runsView } from "./cards.js";
import { choice } from "./controls.js";
import { h } from "./dom.js";

export const setting = (name, values, labelOf) =>
  choice(t.settings[name], values, {
    chosen: choices()[name],
    labelOf,
    onChoose: (value) => choose({ [name]: value }),
  });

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
