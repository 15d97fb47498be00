/** Making a tournament, and following one as its organiser or as a player. */

import { me } from "../api/routes.js";
import * as api from "../api/tournaments.js";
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

export async function newTournamentScreen() {
  const [{ may }, earlier] = await Promise.all([me(), api.mine()]);
  const words = t.tournament;
  const create = async () => go(`/tournament/${(await api.create(tournamentSetup())).id}`);
  return page(
    words.many,
    may.create_tournaments &&
      h(
        "section.panel",
        h("p", words.intro),
        levelChoice(),
        setting("rounds", [3, 4, 5, 7]),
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

export async function tournamentScreen({ id, signal, fail }) {
  let [tournament, player] = await Promise.all([api.tournament(id), me()]);
  const organises = tournament.organiser_id === player.id;
  const view = organises
    ? await createOrganiserView(tournament, learn)
    : createEntrantView(tournament, player);
  if (signal.aborted) return null;
  const element = page(t.tournament.title, view.element);
  element.classList.toggle("projector", organises);

  function learn(latest) {
    if (latest.version < tournament.version || signal.aborted) return;
    tournament = latest;
    const { round, round_count, result } = tournament;
    const title = round && !result ? t.tournament.round(round, round_count) : t.tournament.title;
    fill(element.querySelector("h1"), title);
    view.show(tournament);
  }

  learn(tournament);
  if (!tournament.result) keepTheScreenOn(signal);
  api.follow(tournament, signal, learn).catch(fail);
  return element;
}
