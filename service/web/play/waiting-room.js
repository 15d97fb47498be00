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
import { avatar, isolated, nameOf } from "../ui/players.js";
import { poll } from "../waiting.js";
import { awaitsMe, sayReady } from "./ready.js";
import { goToRematch } from "./rematch.js";

const PRESENCE_MS = 3000;

export function createWaitingRoom({ game, before, signal, leave }) {
  const { id, you, options, created_at, bots_fill_at, tournament_id, rematch_of } = game;
  const chairs = h("ul.chairs", { "aria-live": "polite" });
  const steps = h(".steps");
  const readyClock = createCountdown(options.ready_seconds, signal);
  const robotSeconds = (Date.parse(bots_fill_at) - Date.parse(created_at)) / 1000;
  const robotClock = createCountdown(robotSeconds, signal);

  let offline = [];
  let shown = null;

  const mayLeave = you && (hasLobby || rematch_of) && !tournament_id;
  const isAsked = rematch_of && awaitsMe(game);
  const element = page(
    t.waiting.title,
    h("section.panel", h("h2", t.tableSummary(game.level, options.points_to_win)), chairs),
    steps,
    mayLeave && button(".quiet", null, isAsked ? t.declineRematch : t.waiting.leave, leave),
  );

  async function sitDown() {
    const table = await api.join(id);
    return rematch_of ? goToRematch(await sayReady(table)) : goToGame(table);
  }

  function whileOpen(latest, table, makerIsHere) {
    if (!you) {
      return [
        table.someoneWasLate && h("section.panel.centred", t.waiting.seatFreed),
        button(".primary.big", "play", rematch_of ? t.joinRematch : t.join, sitDown),
      ];
    }
    const isCreator = latest.seats[you.seat].player_id === latest.creator_id;
    const mayStart = isCreator || latest.bots_fill_at || table.wasFull || !makerIsHere;
    return [
      whyASeatIsOpen(latest, table, before),
      latest.bots_fill_at && timed(t.waiting.robotsComing, robotClock),
      invitation(latest.invite_code),
      mayStart && !awaitsMe(latest) && startWithBots(id),
    ];
  }

  function show(latest, table) {
    shown = [latest, table];
    // The deal, or the end, is about to be shown.
    if (latest.status !== "waiting") return;
    const isFull = Boolean(latest.ready_by);
    const asks = Boolean(rematch_of) && awaitsMe(latest);
    const maker = latest.seats.find(({ player_id }) => player_id && player_id === latest.creator_id);
    const makerIsHere = options.visibility !== "public" || !offline.includes(maker?.seat);
    // A page in another tab does not say ready by itself, so its title calls the child back.
    nameTheTab(awaitsMe(latest) ? t.calls.full : t.waiting.title);
    readyClock.runUntil(latest.ready_by);
    robotClock.runUntil(latest.bots_fill_at);
    repaint(chairs, [latest.seats, offline], () =>
      latest.seats.map((seat) => chair(seat, isFull || rematch_of, offline.includes(seat.seat))),
    );
    repaint(steps, [latest.ready_by, asks, table.wasFull, table.leavers, makerIsHere], () => [
      isFull ? timed(t.waiting.whoIsReady, readyClock) : whileOpen(latest, table, makerIsHere),
      asks &&
        button(".primary.big", "again", t.joinRematch, async () =>
          goToRematch(await sayReady(latest)),
        ),
    ]);
  }

  poll(PRESENCE_MS, signal, async () => {
    if (!element.isConnected) return;
    const { items } = await api.presence(id);
    offline = items.filter(({ online }) => !online).map(({ seat }) => seat);
    show(...shown);
  });

  return { element, show };
}

/** `before` is the game that a rematch follows. Elsewhere, only lateness needs explaining. */
function whyASeatIsOpen({ seats }, { leavers, someoneWasLate }, before) {
  if (!before) return someoneWasLate && h("section.panel.centred", t.waiting.someoneWasLate);
  const isSeated = (id) => seats.some(({ player_id }) => player_id === id);
  const reasons = new Map(leavers.map(({ player_id, reason }) => [player_id, reason]));
  const lines = before.seats
    .filter(({ player_id }) => reasons.has(player_id) && !isSeated(player_id))
    .map((seat) => {
      const words = reasons.get(seat.player_id) ? t.waiting.didNotAnswer : t.waiting.declined;
      return h("p", words(isolated(nameOf(seat))));
    });
  return lines.length > 0 && h("section.panel.centred", lines);
}

function chair(seat, isAsked, isOffline) {
  if (seat.kind === "open") {
    return h("li.open", h("span.avatar", { "aria-hidden": true }, "?"), t.waiting.openSeat);
  }
  const readiness = seat.ready
    ? h("small.ready", icon("tick"), t.waiting.ready)
    : h("small", t.waiting.notReady);
  const note = isOffline ? h("small", t.waiting.away) : isAsked && readiness;
  return h("li", avatar(seat), h("bdi.name", nameOf(seat)), note);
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
