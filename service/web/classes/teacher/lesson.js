/** During a lesson: who is there, what they play, the tablets, and a tournament. */

import * as tournaments from "../../api/tournaments.js";
import { choose } from "../../game/setup.js";
import { go } from "../../navigation.js";
import { t } from "../../text/index.js";
import { button, link } from "../../ui/controls.js";
import { fill, h, repaint } from "../../ui/dom.js";
import { poll } from "../../waiting.js";
import { byName, pictureAndName } from "../pupils.js";
import * as api from "./api.js";
import { createSettings } from "./settings.js";
import { createTabletsPanel } from "./tablets.js";

const REFRESH_MS = 3000;

export async function lessonPart(first, signal, fail) {
  const { id } = first;
  const words = t.classes.lesson;
  const live = (await tournaments.mine()).find((each) => each.class_id === id && !each.result);
  const [presence, roll] = [h("h2"), h("ul.pictures")];
  const settings = createSettings(first);
  const tablets = createTabletsPanel(id, signal, look);

  function show(schoolClass) {
    const pupils = byName(schoolClass.pupils);
    fill(presence, words.there(pupils.filter(({ online }) => online).length, pupils.length));
    repaint(roll, pupils, () => pupils.map(pupilTile));
    tablets.show(schoolClass);
  }

  async function look() {
    try {
      show(await settings.inTurn(() => api.readClass(id)));
    } catch (problem) {
      if (!problem.passing) fail(problem);
    }
  }

  function newTournament() {
    choose({ level: settings.level() });
    go(`/tournaments/${id}`);
  }

  show(first);
  poll(REFRESH_MS, signal, look);
  return h(
    ".lesson",
    h(
      "section.panel.roll",
      presence,
      roll,
      h(
        ".buttons",
        link("", "plus", t.classes.manage.add, `/class/${id}/add`),
        button("", "print", words.print, () => print()),
      ),
    ),
    h(
      ".stacked.side",
      tablets.element,
      h(
        "section.panel",
        h("h2", words.settings),
        settings.element,
        live
          ? link(".resume", "cup", t.tournament.resume, `/tournament/${live.id}`)
          : button("", "cup", words.tournament, newTournament),
      ),
    ),
  );
}

const pupilTile = (pupil) =>
  h(
    "li",
    h(
      pupil.online ? "a.button.pupil.online" : "a.button.pupil",
      { href: `#/pupil/${pupil.id}` },
      pictureAndName(pupil),
      pupil.online && h("small", t.classes.lesson.online),
    ),
  );
