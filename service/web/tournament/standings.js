/** A tournament's players: who has joined, the standings, the round's tables and the podium. */

import { language, t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";

const nameOf = (row) => h("bdi.name", row?.name ?? t.tournament.erased);
const points = (row) => h("span.score", icon("star"), row.points.toLocaleString(language));

export const playersIn = ({ standings }) => standings.filter(({ left }) => !left);

export function entrants(tournament) {
  const players = playersIn(tournament);
  const chip = (row, place) => h("li", { "data-colour": place % 8 }, nameOf(row));
  return h(
    "section.panel",
    h("h2", t.tournament.joined(players.length)),
    h("ul.entrants", players.map(chip)),
  );
}

/** `myId` marks the player's own line. */
export function standings(tournament, myId) {
  const line = (row) =>
    h(
      row.left ? "li.left" : "li",
      { "aria-current": row.player_id === myId ? "true" : null },
      h("span.rank", row.rank),
      h("span.who", nameOf(row), row.left && h("small", t.tournament.left)),
      points(row),
    );
  return h(
    "section.panel.ranking",
    h("h2", t.tournament.standings),
    h("ol.standings", tournament.standings.map(line)),
  );
}

/** The tables that the round is still waiting for. Each leads to its game, to watch it. */
export function tablesInPlay({ pairings, round, standings }) {
  const rows = new Map(standings.map((row) => [row.player_id, row]));
  const playing = pairings.filter((pairing) => pairing.round === round && !pairing.points);
  const table = ({ game_id, player_ids: [first, second] }) =>
    h(
      "li",
      h(
        "a",
        { href: `#/game/${game_id}` },
        nameOf(rows.get(first)),
        " – ",
        second ? nameOf(rows.get(second)) : t.tournament.robot,
      ),
    );
  return h(
    "section.panel",
    h("h2", t.tournament.stillPlaying(playing.length)),
    h("ul.pairings", playing.map(table)),
  );
}

export function podium({ result, standings }) {
  if (!result.winner_id) {
    const words = t.tournament.endings[result.reason] ?? t.tournament.endings.completed;
    return h("section.panel.centred", chameleon(), h("h2", words));
  }
  const step = (row) =>
    h("li", { "data-rank": row.rank }, nameOf(row), points(row), h("span.step", row.rank));
  return h(
    "section.panel.prizes",
    chameleon(),
    h("h2", t.tournament.podium),
    h("ol.podium", standings.slice(0, 3).map(step)),
  );
}
