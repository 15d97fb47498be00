/** How the player has done, in all and by level and opponent. */

import * as api from "../api/routes.js";
import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { page } from "../ui/page.js";

export async function statsScreen() {
  const stats = await api.myStats();
  const words = t.stats;
  if (!stats.games) {
    return page(words.title, h("section.panel.centred", chameleon(), h("p", words.none)));
  }
  const levels = stats.by_level.map((tally) => [t.level(tally.level), tally]);
  const robots = stats.against_bots.map((tally) => [t.robotLevel[tally.difficulty], tally]);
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
    breakdown(words.byOpponent, [[words.people, stats.against_people], ...robots]),
  );
}

const total = (iconName, figure, label) => h("li", icon(iconName), h("strong", figure), " ", label);

function breakdown(title, tallies) {
  const line = ([label, { games, wins }]) =>
    games > 0 &&
    h(
      "li",
      h("strong", label),
      " ",
      h("small", t.stats.won(wins, games)),
      h("span.bar", { "--share": wins / games }),
    );
  return h("section.panel", h("h2", title), h("ul.tallies", tallies.map(line)));
}
