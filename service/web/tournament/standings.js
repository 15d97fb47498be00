/** A tournament's players: who has joined, the standings, the round's tables and the podium. */

import { language, t } from "../text/index.js";
import { action } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { isRanked, medals, notesOn, playersIn } from "./places.js";

const ICONS = {
  head_to_head: "swap",
  opponents: "friends",
  absent: "silence",
  removed: "close",
  resting: "pause",
  left: "home",
};

export const nameOf = (row) => row?.name ?? t.tournament.erased;
const points = (row) => h("span.score", icon("star"), row.points.toLocaleString(language));

/** A long name is cut short, but not the number that tells it from its namesake's. */
function nameView(row) {
  const [, name, number] = nameOf(row).match(/^(.+?)( \d{1,3})?$/s);
  return h("span.entrant", h("bdi.name", name), number);
}

/** `onPick` is given to the organiser, for whom each name is a button. */
function who(row, onPick) {
  if (!onPick) return nameView(row);
  const label = t.tournament.change(nameOf(row));
  const attributes = { type: "button", "aria-label": label, title: label };
  return h("button.pick", { ...attributes, onclick: action(() => onPick(row)) }, nameView(row));
}

const sign = (note) => (ICONS[note] ? icon(ICONS[note]) : "=");

function mark(note) {
  const words = t.tournament.notes[note];
  return h("span.mark", { role: "img", "aria-label": words, title: words }, sign(note));
}

function legend(rows, tournament) {
  const used = new Set(rows.flatMap((row) => notesOn(row, tournament)));
  const line = ([note, words]) =>
    h("li", h("span.mark", { "aria-hidden": true }, sign(note)), words);
  const lines = Object.entries(t.tournament.notes).filter(([note]) => used.has(note));
  return lines.length > 0 && h("ul.legend", lines.map(line));
}

export function entrants(tournament, { onPick } = {}) {
  const players = playersIn(tournament);
  const chip = (row, place) =>
    h("li", { "data-colour": place % 8 }, who(row, onPick), notesOn(row, tournament).map(mark));
  return h(
    "section.panel",
    h("h2", t.tournament.joined(players.length)),
    h("ul.entrants", players.map(chip)),
    legend(players, tournament),
    onPick && players.length > 0 && h("p.legend", t.tournament.tapAName),
  );
}

/** `myId` marks the player's own line. */
export function standings(tournament, { myId, onPick }) {
  const ranked = isRanked(tournament);
  const line = (row) =>
    h(
      row.left ? "li.left" : "li",
      { "aria-current": row.player_id === myId ? "true" : null },
      ranked && h("span.rank", row.rank),
      who(row, onPick),
      notesOn(row, tournament).map(mark),
      points(row),
    );
  return h(
    "section.panel.ranking",
    h("h2", t.tournament.standings),
    h(
      "ol.standings",
      { "data-many": tournament.standings.length > 20 },
      tournament.standings.map(line),
    ),
    legend(tournament.standings, tournament),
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
        nameView(rows.get(first)),
        " – ",
        nameView(second ? rows.get(second) : { name: t.tournament.robot }),
      ),
    );
  return h(
    "section.panel",
    h("h2", t.tournament.stillPlaying(playing.length)),
    h("ul.pairings", playing.map(table)),
  );
}

export function podium(tournament) {
  const steps = medals(tournament);
  if (!steps.length) {
    const { endings } = t.tournament;
    const words = endings[tournament.result.reason] ?? endings.completed;
    return h("section.panel.centred", chameleon(), h("h2", words));
  }
  const step = (rows) =>
    h(
      "li",
      { "data-rank": rows[0].rank },
      h(".sharers", { "data-many": rows.length > 2 }, rows.map(nameView)),
      points(rows[0]),
      h("span.step", rows[0].rank),
    );
  return h(
    "section.panel.prizes",
    chameleon(),
    h("h2", t.tournament.podium),
    h("ol.podium", steps.map(step)),
  );
}
