/** What leads to the coach from other screens. */

import * as api from "../api/routes.js";
import { forPractice } from "../game/setup.js";
import { playRobots } from "../play/against-robots.js";
import { t } from "../text/index.js";
import { button, link } from "../ui/controls.js";
import { wakeVoice } from "../ui/voice.js";

/** With `any`, the server picks the skill. */
export const practise = (skill, me) => playRobots(forPractice(skill), me);

export const practiceButton = (style, me) =>
  me.may.create_games && button(style, "target", t.coach.practise, () => practise("any", me));

/** In place of a rematch, which would keep to the last skill however well the child knows it. */
export const practiseAgainButton = () =>
  button(".primary.big", "again", t.rematch, async () => practise("any", await api.me()));

export function reviewLink(game) {
  const way = link(".coach", "bulb", t.coach.review, `/review/${game.id}`);
  // Here as well as on the screen itself, since Safari only starts to speak in answer to a tap.
  way.addEventListener("click", wakeVoice);
  return way;
}
