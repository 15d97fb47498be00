/** How players are named and pictured. */

import { t } from "../text/index.js";
import { h } from "./dom.js";

const ROBOT_NAMES = ["Zip", "Bip", "Bop", "Zap"];
const SEAT_COLOURS = [5, 7, 1, 6];

/** Bots, erased players and everyone in an export file have no name of their own. */
export const nameOf = ({ seat, name, difficulty }) =>
  name ?? (difficulty ? ROBOT_NAMES[seat] : t.player(seat + 1));

/** For the middle of a sentence, where a right-to-left name must not drag its neighbours along. */
export const isolated = (name) => `\u2068${name}\u2069`;

export function avatar(player) {
  const face = player.difficulty
    ? h("img", { src: "web/art/robot.svg", alt: "" })
    : initial(nameOf(player));
  return h("span.avatar", { "data-colour": SEAT_COLOURS[player.seat], "aria-hidden": true }, face);
}

const initial = (name) =>
  (name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0] ?? "?").toUpperCase();
