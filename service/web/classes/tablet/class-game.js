/** A pupil's game against robots, as the teacher has set it at this very moment. */

import * as api from "../../api/routes.js";
import { forPractice, withBots } from "../../game/setup.js";
import { goToGame } from "../../navigation.js";
import { t } from "../../text/index.js";
import { button } from "../../ui/controls.js";
import { readTheClass } from "./api.js";
import { pupil } from "./state.js";

export async function playForTheClass() {
  const [{ settings }, me] = await Promise.all([readTheClass(), api.me()]);
  const setup = settings.practice ? forPractice(settings.practice) : withBots();
  goToGame(await api.createGame(setup, me));
}

/** In place of a rematch with robots, which would keep the last game's settings. Null for others. */
export function classGameButton({ seats }) {
  const isAlone = seats.filter(({ kind }) => kind === "human").length === 1;
  return pupil() && isAlone ? button(".primary.big", "again", t.rematch, playForTheClass) : null;
}
