/** The grid of pupils by skills. */

import { serverNow } from "../../api/http.js";
import { language, t } from "../../text/index.js";
import { button, choice } from "../../ui/controls.js";
import { h, repaint } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { explain, toast } from "../../ui/notices.js";
import { poll } from "../../waiting.js";
import { byName, pictureAndName } from "../pupils.js";
import * as api from "./api.js";

const REFRESH_MS = 15_000;
const DAY_MS = 86_400_000;
/** In days. 0 is for all the games. */
const PERIODS = [0, 30, 7];
const SKILLS = Object.keys(t.coach.skills);
const ARROWS = { up: "↗", down: "↘" };

export async function gridPart({ id, name }, signal) {
  const words = t.classes.grid;
  const grid = h("table.grid");
  let days = 0;
  const period = () => (days ? { since: new Date(serverNow() - days * DAY_MS).toISOString() } : {});

  async function look() {
    const asked = days;
    const pupils = byName((await api.progress(id, period())).items);
    if (asked === days) repaint(grid, [pupils, days], () => gridView(pupils, days));
  }

  function choosePeriod(chosen) {
    days = chosen;
    look().catch((problem) => toast(explain(problem)));
  }

  const download = async () => saveFile(`rami-${name}.csv`, await api.progressAsCsv(id, period()));

  await look();
  poll(REFRESH_MS, signal, look);
  return h(
    "section.panel",
    h(
      ".grid-tools",
      choice(words.period, PERIODS, { chosen: 0, labelOf: words.days, onChoose: choosePeriod }),
      h(
        ".buttons",
        button("", "print", words.print, () => print()),
        button("", "download", words.csv, download),
      ),
    ),
    h(".scrolls", grid),
    h("p.aside", words.legend),
  );
}

function gridView(pupils, days) {
  const words = t.classes.grid;
  const today = new Date(serverNow()).toLocaleDateString(language, { dateStyle: "long" });
  const columns = [words.pupil, words.games, ...SKILLS.map((skill) => t.coach.skills[skill])];
  const row = (pupil) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("a", { href: `#/pupil/${pupil.player_id}` }, pictureAndName(pupil))),
      h("td", pupil.games),
      SKILLS.map((skill) => h("td", cell(pupil, skill))),
    );
  return [
    h("caption", `${today} · ${words.days(days)}`),
    h("thead", h("tr", columns.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", pupils.map(row)),
  ];
}

/** Only the server's verdicts are marked, since 1 chance in 2 says nothing of a child. */
function cell({ player_id: id, name, skills, weak_skills }, skill) {
  const words = t.classes.grid;
  const { chances, taken, trend } = skills.find((each) => each.skill === skill);
  if (!chances) return h("span", { role: "img", "aria-label": words.noChance }, "–");
  const isWeak = weak_skills.includes(skill);
  const label = [name, t.coach.skills[skill], words.taken(taken, chances)];
  label.push(isWeak && words.weak, words.trends[trend]);
  return h(
    isWeak ? "a.cell.weak" : "a.cell",
    { href: `#/pupil/${id}/${skill}`, "aria-label": label.filter(Boolean).join(", ") },
    [isWeak && "⚠", `${taken}/${chances}`, ARROWS[trend]].filter(Boolean).join(" "),
    h("span.bar", { "--share": taken / chances }),
  );
}
