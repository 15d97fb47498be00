/** Before the deal: who is here and ready, how to invite more, and how to stop waiting. */

import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { DIFFICULTIES } from "../game/levels.js";
import { choices, choose } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button, choice } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { h, repaint } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { invitationLink, speltCode } from "../ui/invitation.js";
import { nameTheTab, page } from "../ui/page.js";
import { avatar, nameOf } from "../ui/players.js";
import { awaitsMe, sayReady } from "./ready.js";

export function createWaitingRoom({ game, signal, leave }) {
  const { id, you, options, created_at, bots_fill_at, tournament_id } = game;
  const chairs = h("ul.chairs", { "aria-live": "polite" });
  const steps = h(".steps");
  const readyClock = createCountdown(options.ready_seconds, signal);
  const robotSeconds = (Date.parse(bots_fill_at) - Date.parse(created_at)) / 1000;
  const robotClock = createCountdown(robotSeconds, signal);

  const element = page(
    t.waiting.title,
    h("section.panel", h("h2", t.tableSummary(game.level, options.points_to_win)), chairs),
    steps,
    you && hasLobby && !tournament_id && button(".quiet", null, t.waiting.leave, leave),
  );

  const whileFull = (latest, asks) => [
    timed(t.waiting.whoIsReady, readyClock),
    asks && button(".primary.big", "again", t.joinRematch, () => sayReady(latest)),
  ];

  function whileOpen(latest, table) {
    if (!you) {
      return [
        table.someoneWasLate && h("section.panel.centred", t.waiting.seatFreed),
        button(".primary.big", "play", t.join, async () => goToGame(await api.join(id))),
      ];
    }
    const isCreator = latest.seats[you.seat].player_id === latest.creator_id;
    return [
      latest.bots_fill_at && timed(t.waiting.robotsComing, robotClock),
      invitation(latest.invite_code),
      (isCreator || latest.bots_fill_at || table.wasFull) && startWithBots(id),
    ];
  }

  function show(latest, table) {
    // The deal, or the end, is about to be shown.
    if (latest.status !== "waiting") return;
    const isFull = Boolean(latest.ready_by);
    const asks = table.isRematch && awaitsMe(latest);
    // A page in another tab does not say ready by itself, so its title calls the child back.
    nameTheTab(awaitsMe(latest) ? t.calls.full : t.waiting.title);
    readyClock.runUntil(latest.ready_by);
    robotClock.runUntil(latest.bots_fill_at);
    repaint(chairs, latest.seats, () => latest.seats.map((seat) => chair(seat, isFull)));
    repaint(steps, [latest.ready_by, asks, table.wasFull, table.someoneWasLate], () =>
      isFull ? whileFull(latest, asks) : whileOpen(latest, table),
    );
  }

  return { element, show };
}

function chair(seat, isFull) {
  if (seat.kind === "open") {
    return h("li.open", h("span.avatar", { "aria-hidden": true }, "?"), t.waiting.openSeat);
  }
  const readiness = seat.ready
    ? h("small.ready", icon("tick"), t.waiting.ready)
    : h("small", t.waiting.notReady);
  return h("li", avatar(seat), h("bdi.name", nameOf(seat)), isFull && readiness);
}

const timed = (title, clock) => h("section.panel.timed", h("h2", title), clock.element);

const invitation = (code) =>
  code && h("section.panel", h("h2", t.waiting.invite), speltCode(code), invitationLink(code));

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
