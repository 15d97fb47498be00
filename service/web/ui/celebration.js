/** The end of a round or of a game, laid over the table. */

import { t } from "../text/index.js";
import { cardName, runsView } from "./cards.js";
import { h } from "./dom.js";
import { ignoreTapsAtFirst } from "./double-taps.js";
import { chameleon, icon } from "./icons.js";
import { prefersStillness } from "./motion.js";
import { avatar, nameOf } from "./players.js";
import { aloudAsNews } from "./voice.js";

const CONFETTI = 48;

/** With a Rami on the table it is a celebration, and shows the winning hand. */
export function celebration({ table, names, title, note, buttons }) {
  const { rami } = table;
  const panel = h(
    ".panel",
    chameleon(),
    rami && h("p.shout", t.rami),
    h("h2", { tabindex: -1, "data-first-focus": true }, title),
    note && h("p", note),
    rami && runsView(rami.runs),
    rami?.chameleon_as && h("p.aside", t.chameleonAs(rami.chameleon_as)),
    table.options.points_to_win > 1 && scores(table, names),
    buttons,
  );
  const festive = rami && !prefersStillness();
  aloudAsNews(panel, resultInWords(rami, title, note));
  return h(
    "section.celebration",
    { "aria-label": title },
    festive && confetti(),
    ignoreTapsAtFirst(panel),
  );
}

/** "Rami! Bip scores a point! 4, 5, 6." */
export function resultInWords(rami, title, note) {
  const runs = rami?.runs.map((run) => `${run.map(cardName).join(", ")}.`) ?? [];
  return [rami && t.rami, title, note, ...runs].filter(Boolean).join(" ");
}

function scores(table, names) {
  const players = table.seats.map((seat, n) => ({ ...seat, seat: n, name: names[n] }));
  const line = (player) =>
    h(
      "li",
      avatar(player),
      h("bdi.name", nameOf(player)),
      h("span.score", icon("star"), player.points),
    );
  return h("ul.scores", players.sort((a, b) => b.points - a.points).map(line));
}

function confetti() {
  const piece = (_, n) =>
    h("i", {
      "data-colour": n % 8,
      "--across": Math.random(),
      "--late": Math.random(),
      "--spin": Math.random(),
    });
  return h(".confetti", { "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}
