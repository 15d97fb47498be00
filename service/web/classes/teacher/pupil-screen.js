/** One pupil's moments, for a skill or for all, from their latest games back. */

import { Problem } from "../../api/http.js";
import * as routes from "../../api/routes.js";
import { allMoments } from "../../coach/moments.js";
import { numberLine } from "../../coach/number-line.js";
import { go } from "../../navigation.js";
import { language, t } from "../../text/index.js";
import { button, choice, link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { cardInASentence } from "../../ui/cards.js";
import { pictureAndName } from "../pupils.js";
import * as api from "./api.js";
import { classPage } from "./class-screen.js";

const GAMES_AT_A_TIME = 10;
/** A rare skill may be in none of the latest games, so older ones are read until there are these. */
const ENOUGH_MOMENTS = 12;
const MOST_GAMES_AT_A_TAP = 50;

export async function pupilScreen({ id, part, signal }) {
  const words = t.classes.moments;
  const isThem = (pupil) => pupil.id === id;
  const schoolClass = (await api.myClasses()).find(({ pupils }) => pupils.some(isThem));
  if (!schoolClass) throw new Problem({ code: "pupil_gone", status: 404 });
  const skills = Object.keys(t.coach.skills);
  const skill = skills.includes(part) ? part : "";
  const [list, none] = [h("ul.moments"), h("p.aside", words.none)];
  const more = button("", "next", words.more, load);
  let cursor;

  async function load() {
    const wanted = list.childElementCount + ENOUGH_MOMENTS;
    for (let read = 0; read < MOST_GAMES_AT_A_TAP && !signal.aborted; read += GAMES_AT_A_TIME) {
      const query = { player_id: id, status: "ended", limit: GAMES_AT_A_TIME, cursor };
      const page = await routes.games(query);
      const moments = await Promise.all(page.items.map((game) => momentsIn(game, id, skill)));
      list.append(...moments.flat());
      cursor = page.next_cursor;
      if (!cursor || list.childElementCount >= wanted) break;
    }
    more.hidden = !cursor;
    none.hidden = list.childElementCount > 0;
  }

  await load();
  const filter = choice(words.skill, ["", ...skills], {
    chosen: skill,
    labelOf: (each) => t.coach.skills[each] ?? words.all,
    onChoose: (each) => go(`/pupil/${id}/${each}`, { replace: true }),
  });
  const title = h("h2.pupil-title", pictureAndName(schoolClass.pupils.find(isThem)));
  return classPage(
    schoolClass,
    null,
    h("section.panel", title, filter, list, none, more, h("p.aside", words.note)),
  );
}

async function momentsIn(game, id, skill) {
  const seat = game.seats.find(({ player_id }) => player_id === id)?.seat;
  if (!game.round || seat === undefined) return [];
  const { items } = await api.review(game, seat);
  const wanted = items.filter(({ skills }) => !skill || skills.includes(skill));
  if (!wanted.length) return [];
  return allMoments(wanted, await routes.history(game), seat).map((it) => momentView(it, game));
}

function momentView(moment, { id, level, ended_at }) {
  const words = t.classes.moments;
  const { verdict, step, card, why } = moment;
  const day = new Date(ended_at).toLocaleDateString(language, { day: "numeric", month: "long" });
  const story = card ? words.stories[step][verdict](cardInASentence(card)) : words.calls[verdict];
  return h(
    "li",
    { "data-verdict": verdict },
    h("strong", story),
    numberLine(moment, level),
    card && h("p", why),
    link(".quiet", "film", `${day} · ${t.level(level)}`, `/replay/${id}`),
  );
}
