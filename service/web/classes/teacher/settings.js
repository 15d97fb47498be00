/** The settings of the pupils' tables. Each is saved as it is tapped. */

import { t } from "../../text/index.js";
import { choice } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { explain, toast } from "../../ui/notices.js";
import { changeClass } from "./api.js";

const words = t.classes.lesson;

/** For each setting, its values and how they are labelled. */
const SETTINGS = Object.entries({
  level: [[1, 2, 3], (level) => [t.level(level), h("small", t.levelGoals[level])]],
  coach: [[true, false], (isOn) => (isOn ? t.coach.on : t.coach.off)],
  declare: [["auto", "manual"], (declare) => words.declare[declare]],
  practice: [
    ["none", "any", ...Object.keys(t.coach.skills)],
    (skill) => words.practice[skill] ?? t.coach.skills[skill],
  ],
});

export function createSettings({ id, settings }) {
  let last = Promise.resolve();
  const save = (changes) =>
    inTurn(() => changeClass(id, { settings: changes })).catch((error) => toast(explain(error)));
  const fields = SETTINGS.map(([name, [values, labelOf]]) =>
    choice(words.legends[name], values, { labelOf, onChoose: (value) => save({ [name]: value }) }),
  );

  /**
   * Runs a request that answers the Class. They go one at a time, so the last choice is the one
   * that stays. Then what the server has is shown, be it after a failure or a colleague's change.
   */
  async function inTurn(request) {
    const mine = (last = last.then(request, request));
    try {
      const schoolClass = await mine;
      settings = schoolClass.settings;
      return schoolClass;
    } finally {
      if (last === mine) tick();
    }
  }

  function tick() {
    SETTINGS.forEach(([name, [values]], place) => {
      const inputs = fields[place].querySelectorAll("input");
      inputs[values.indexOf(settings[name] ?? "none")].checked = true;
    });
  }

  tick();
  return { element: h(".stacked.class-settings", fields), inTurn, level: () => settings.level };
}
