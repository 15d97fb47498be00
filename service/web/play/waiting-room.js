/** Before the deal: who is here, how to invite more, and how to stop waiting. */

import * as api from "../api/routes.js";
import { hasLobby, portal } from "../embedding.js";
import { DIFFICULTIES } from "../game/levels.js";
import { choices, choose } from "../game/setup.js";
import { goToGame, linkTo } from "../navigation.js";
import { t } from "../text/index.js";
import { colouredCard } from "../ui/cards.js";
import { button, choice, copy } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { h, repaint } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { avatar, nameOf } from "../ui/players.js";

export function createWaitingRoom({ game, signal, leave }) {
  const { id, you, invite_code, creator_id, bots_fill_at } = game;
  const mayStart = you && (bots_fill_at || game.seats[you.seat].player_id === creator_id);
  const seats = h("ul.chairs", { "aria-live": "polite" });

  const element = page(
    t.waiting.title,
    h("section.panel", h("h2", t.tableSummary(game.level, game.options.points_to_win)), seats),
    bots_fill_at && robotsComing(game, signal),
    invite_code && invitation(invite_code),
    mayStart && startWithBots(id),
    you && hasLobby && button(".quiet", null, t.waiting.leave, leave),
    !you && button(".primary.big", "play", t.join, async () => goToGame(await api.join(id))),
  );

  const show = (latest) => repaint(seats, latest.seats, () => latest.seats.map(chair));
  return { element, show };
}

const chair = (seat) =>
  seat.kind === "open"
    ? h("li.open", h("span.avatar", { "aria-hidden": true }, "?"), t.waiting.openSeat)
    : h("li", avatar(seat), h("bdi.name", nameOf(seat)));

function robotsComing({ created_at, bots_fill_at }, signal) {
  const seconds = (Date.parse(bots_fill_at) - Date.parse(created_at)) / 1000;
  const countdown = createCountdown(seconds, signal, () => {});
  countdown.runUntil(bots_fill_at);
  return h("section.panel.robots-coming", h("h2", t.waiting.robotsComing), countdown.element);
}

function invitation(code) {
  const letters = [...code].map((letter, place) => colouredCard(letter, place));
  const spelt = h("p.invite-code", { role: "img", "aria-label": [...code].join(" ") }, letters);
  const url = linkTo(`/join/${code}`);
  const field = h("input", { readonly: true, value: url, "aria-label": t.waiting.link });
  // Closing the share sheet rejects, and is no failure.
  const share = () => (navigator.share ? navigator.share({ url }).catch(() => {}) : copy(field));
  const verb = navigator.share ? t.waiting.share : t.copy;
  return h(
    "section.panel",
    h("h2", t.waiting.invite),
    spelt,
    // A link would open this page as a guest, and guests cannot sit at a portal's table.
    !portal && h(".ask", field, button("", "copy", verb, share)),
  );
}

function startWithBots(id) {
  return h(
    "section.panel",
    choice(t.waiting.tired, DIFFICULTIES, {
      chosen: choices().difficulty,
      labelOf: (difficulty) => t.difficulties[difficulty],
      onChoose: (difficulty) => choose({ difficulty }),
    }),
    button(".primary", "play", t.waiting.start, () => api.start(id, choices().difficulty)),
  );
}
