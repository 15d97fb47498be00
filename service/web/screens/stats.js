/** How the player has done, in all and by level and opponent. */

import * as api from "../api/routes.js";
import { DIFFICULTIES } from "../game/levels.js";
import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { aloud } from "../ui/voice.js";

export async function statsScreen() {
  const stats = await api.myStats();
  const words = t.stats;
  if (!stats.games) {
    return page(words.title, h("section.panel.centred", chameleon(), aloud(h("p", words.none))));
  }
  const having = (field, value) => stats.by_level.filter((row) => row[field] === value);
  const levels = [1, 2, 3].map((level) => [t.level(level), having("level", level)]);
  const robots = DIFFICULTIES.map((robot) => [t.robotLevel[robot], having("against", robot)]);
  return page(
    words.title,
    h(
      "section.panel",
      h(
        "ul.totals",
        total("cards", stats.games, words.games),
        total("cup", stats.wins, words.wins),
        total("star", stats.rounds_won, words.roundsWon),
      ),
    ),
    breakdown(words.byLevel, levels),
    breakdown(words.byOpponent, [[words.people, having("against", "people")], ...robots]),
  );
}

const total = (iconName, figure, label) =>
  aloud(
    h("li", icon(iconName), h("strong", figure), " ", label(figure)),
    `${label(figure)}: ${figure}`,
  );

const breakdown = (title, parts) =>
  h("section.panel", h("h2", title), h("ul.tallies", parts.map(tally)));

function tally([label, rows]) {
  if (!rows.length) return null;
  const sum = (field) => rows.reduce((total, row) => total + row[field], 0);
  const [games, wins] = [sum("games"), sum("wins")];
  const bar = h("span.bar", { "--share": wins / games });
  return h("li", h("strong", label), " ", h("small", t.stats.won(wins, games)), bar);
}
