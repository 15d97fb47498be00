/** Asking how many friends a new table is for. */

import { tableSizes } from "../game/levels.js";
import { choices } from "../game/setup.js";
import { t } from "../text/index.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { setting } from "./settings.js";

export const CLOCKS = [30, 60, 120, 0];

/** Answers the number of players, or 0 if the dialog is closed. */
export async function askHowMany(level = choices().level) {
  const heads = (count) => Array.from({ length: count }, () => icon("player"));
  const size = (count) =>
    h("button.button.primary.size", { value: count }, h("span.heads", heads(count)), count);
  const players = await dialog(
    t.howMany,
    h("p", t.howManyNote),
    h(".buttons", tableSizes(level).map(size)),
    setting("seconds", CLOCKS, t.seconds),
  );
  return Number(players);
}
