/** A pupil's game against robots, as the teacher has set it at this very moment. */

import * as api from "../../api/routes.js";
import { forPractice, withBots } from "../../game/setup.js";
import { goToGame } from "../../navigation.js";
import { readTheClass } from "./api.js";

export async function playForTheClass() {
  const [{ settings }, me] = await Promise.all([readTheClass(), api.me()]);
  const setup = settings.practice ? forPractice(settings.practice) : withBots();
  goToGame(await api.createGame(setup, me));
}
