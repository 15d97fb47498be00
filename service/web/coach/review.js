/** After a game: a few of its moments, one at a time, each on a number line and read aloud. */

import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { linkTo } from "../navigation.js";
import { t } from "../text/index.js";
import { button, link, roundButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { moveFocus } from "../ui/focus.js";
import { chameleon, icon } from "../ui/icons.js";
import { heading, nameTheTab, topBar } from "../ui/page.js";
import { aloud, readOut, switchVoice, wakeVoice } from "../ui/voice.js";
import { review } from "./api.js";
import { momentsToShow } from "./moments.js";
import { numberLine } from "./number-line.js";
import { practiceButton } from "./ways-in.js";

/** `part` counts the moments from 1. It is in the address so that a reload keeps the place. */
export async function reviewScreen({ id, part, signal }) {
  const [game, { items }, me] = await Promise.all([api.game(id), review(id), api.me()]);
  const moments = momentsToShow(items, await api.history(game), game.you.seat);
  if (signal.aborted) return null;
  const stage = h(".stacked");
  let place = moments[part - 1] ? part - 1 : 0;

  function show() {
    fill(stage, reviewView({ game, me, moments, place }, turnTo));
    aloud(stage, wordsOf(moments[place]));
  }

  function turnTo(wanted) {
    place = wanted;
    history.replaceState(history.state, "", linkTo(`/review/${id}/${place + 1}`));
    show();
    moveFocus(stage.querySelector("h2"));
  }

  wakeVoice();
  nameTheTab(t.coach.review);
  show();
  return h(".page.review", topBar(heading(t.coach.review)), stage);
}

const wordsOf = (moment) => (moment ? `${moment.story} ${moment.why}` : t.coach.nothingToShow);

function reviewView({ game, me, moments, place }, turnTo) {
  const moment = moments[place];
  const title = (words) => h("h2", { tabindex: -1, "data-first-focus": true }, words);
  if (!moment) {
    return [h("section.panel.centred", chameleon(), title(wordsOf(moment))), waysOn(game, me)];
  }
  const isLast = place === moments.length - 1;
  const dots = moments.map((_, n) => h(n === place ? "i.here" : "i"));

  function sayAgain() {
    switchVoice(true);
    readOut(wordsOf(moment));
  }

  return [
    h(
      "section.panel.moment",
      { "data-verdict": moment.verdict },
      h(".teller", chameleon(), icon(moment.verdict === "good" ? "star" : "bulb")),
      title(moment.story),
      numberLine(moment, game.level),
      h("p", moment.why),
      h(
        ".pager",
        place > 0 && roundButton("back", t.back, () => turnTo(place - 1)),
        h(".dots", { role: "img", "aria-label": t.coach.place(place + 1, moments.length) }, dots),
        roundButton("again", t.coach.sayAgain, sayAgain),
      ),
    ),
    isLast
      ? waysOn(game, me)
      : button(".primary.big", "next", t.coach.next, () => turnTo(place + 1)),
  ];
}

function waysOn(game, me) {
  const back = (style) => link(style, "cards", t.coach.backToTable, `/game/${game.id}`);
  if (!hasLobby) return back(".primary.big");
  return [
    practiceButton(".primary.big", me),
    h(".buttons", link("", "sprout", t.coach.progress, "/progress"), back("")),
  ];
}
