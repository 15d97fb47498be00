/** Progress as a garden: a plant for each skill, which grows with what the child has spotted. */

import * as api from "../api/routes.js";
import { t } from "../text/index.js";
import { cardView } from "../ui/cards.js";
import { action, roundButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { heading, nameTheTab, topBar } from "../ui/page.js";
import { aloud, readOut, wakeVoice } from "../ui/voice.js";
import { myProgress } from "./api.js";
import { practiceButton, practise } from "./ways-in.js";

/** A run for each skill, and the card in it that the skill finds. */
const EXAMPLES = {
  next: [["5", "6", "7"], "7"],
  previous: [["5", "6", "7"], "5"],
  between: [["6", "7", "8"], "7"],
  across_ten: [["8", "9", "10"], "10"],
  chameleon: [["C", "3", "4"], "C"],
};

/** The chances to take for a shoot, leaves, a bud and a flower. Those missed shrink nothing. */
const GROWS_AT = [1, 5, 15, 30];

export async function progressScreen({ signal }) {
  const [progress, me] = await Promise.all([myProgress(), api.me()]);
  if (signal.aborted) return null;
  nameTheTab(t.coach.progress);
  return progressView(progress, me);
}

function progressView({ skills, weak_skills }, me) {
  const known = skills.filter(({ skill }) => Object.hasOwn(EXAMPLES, skill));
  const beds = known.map((each) => bed(each, weak_skills.includes(each.skill), me));
  return h(
    ".page.garden",
    topBar(heading(t.coach.progress)),
    h("section.panel", aloud(h("p", t.coach.garden)), h("ul.stacked", beds)),
    practiceButton(".primary.big", me),
  );
}

function bed({ skill, taken, trend }, isWeak, me) {
  const [run, found] = EXAMPLES[skill];
  const name = t.coach.skills[skill];
  // A flower would say that the skill is learnt.
  const stage = GROWS_AT.slice(0, isWeak ? -1 : undefined).filter((at) => taken >= at).length;
  const notes = [
    t.coach.spotted(taken),
    trend === "up" && t.coach.better,
    isWeak && t.coach.thirsty,
  ];
  const note = notes.filter(Boolean).join(" ");

  function tell() {
    wakeVoice();
    readOut(`${name}. ${note}`);
  }

  const example = run.map((card) => h(card === found ? "span.lit" : "span", cardView(card)));
  return h(
    isWeak ? "li.bed.thirsty" : "li.bed",
    h(
      "button.plot",
      { type: "button", onclick: action(tell) },
      h("span.plant", { "--stage": stage, "data-stage": stage }, trend === "up" && icon("sun")),
      h("span.example", { "aria-hidden": true }, example),
      h("span.words", h("strong", name), " ", h("small", note)),
    ),
    me.may.create_games &&
      roundButton("target", t.coach.practiseOne(name), () => practise(skill, me)),
  );
}
