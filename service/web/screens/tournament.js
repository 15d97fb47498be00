/** Making a tournament, and following one as its organiser or as a player. */

import { get } from "../api/requests.js";
import { me } from "../api/routes.js";
import * as api from "../api/tournaments.js";
import { tablet } from "../classes/tablet/state.js";
import { tournamentSetup } from "../game/setup.js";
import { go } from "../navigation.js";
import { language, t } from "../text/index.js";
import { createEntrantView } from "../tournament/entrant.js";
import { createOrganiserView } from "../tournament/organiser.js";
import { button, link } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { keepTheScreenOn } from "../ui/screen-lock.js";
import { levelChoice, setting } from "../ui/settings.js";

export async function newTournamentScreen({ id: class_id }) {
  const [{ may }, earlier] = await Promise.all([me(), api.mine()]);
  const words = t.tournament;
  const create = async () => {
    const { id } = await api.create({ ...tournamentSetup(), class_id });
    go(`/tournament/${id}`);
  };
  return page(
    words.many,
    (class_id || may.create_tournaments) &&
      h(
        "section.panel",
        h("p", class_id ? words.introForAClass : words.intro),
        levelChoice(),
        setting("rounds", [0, 3, 4, 5, 7], (rounds) => rounds || words.enoughRounds),
        setting("tournamentSeconds", [30, 60, 120], t.seconds),
        setting("points", [1, 2, 3, 5]),
        button(".primary.big", "cup", words.create, create),
      ),
    earlier.length > 0 && h("section.panel", h("h2", words.mine), h("ul.games", earlier.map(row))),
  );
}

function row({ id, level, created_at, standings, status }) {
  const day = new Date(created_at).toLocaleDateString(language, { day: "numeric", month: "long" });
  const details = `${t.level(level)} · ${t.tournament.joined(standings.length)}`;
  const over = status === "ended";
  return h(
    "li",
    h("span.who", h("strong", day), h("small", details)),
    link("", null, over ? t.tournament.standings : t.myGames.resume, `/tournament/${id}`),
  );
}

async function isAnOrganiser({ id }, { organiser_id, class_id, standings }) {
  if (organiser_id === id) return true;
  if (!class_id || tablet() || standings.some(({ player_id }) => player_id === id)) return false;
  const taught = await get(`classes/${class_id}`).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
  });
  return Boolean(taught?.teacher_ids.includes(id));
}

/** Whoever is taken out of a tournament can no longer see it. */
function asGone(problem) {
  if (problem.code === "not_found") problem.code = "tournament_gone";
  throw problem;
}

export async function tournamentScreen({ id, signal, fail }) {
  let [tournament, player] = await Promise.all([api.tournament(id).catch(asGone), me()]);
  const organises = await isAnOrganiser(player, tournament);
  const view = organises
    ? await createOrganiserView(tournament, learn)
    : createEntrantView(tournament, player, learn);
  if (signal.aborted) return null;
  const element = page(t.tournament.title, view.element);
  element.classList.toggle("projector", organises);

  function learn(latest) {
    if (latest.version < tournament.version || signal.aborted) return;
    tournament = latest;
    const { round, round_count, result } = tournament;
    const title = round && !result ? t.tournament.round(round, round_count) : t.tournament.title;
    fill(element.querySelector("h1"), title);
    // So that a file dropped on it does not open the replay in its place.
    element.toggleAttribute("data-live", organises || !result);
    view.show(tournament);
  }

  learn(tournament);
  if (!tournament.result) keepTheScreenOn(signal);
  api.follow(tournament, signal, learn, organises).catch(asGone).catch(fail);
  return element;
}
