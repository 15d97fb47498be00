/** Before the deal: who is here and ready, how to invite more, and how to stop waiting. */

import { serverNow } from "../api/http.js";
import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { waitingRoomOf } from "../game/before-the-deal.js";
import { choices } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { awaitsMe } from "../sdk/ready.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { createCountdown } from "../ui/countdown.js";
import { h, repaint } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { invitationLink, speltCode } from "../ui/invitation.js";
import { nameTheTab, page } from "../ui/page.js";
import { avatar, isolated, nameOf } from "../ui/players.js";
import { keepTheScreenOn } from "../ui/screen-lock.js";
import { difficultyChoice } from "../ui/settings.js";
import { aloud } from "../ui/voice.js";
import { sayReady } from "./ready.js";

/** Quick-play's own robots are Normal, so the page calls in the chosen ones this much sooner. */
const BEFORE_THE_SERVERS_ROBOTS_MS = 1500;

/** `offline()` lists the seats whose players have gone. */
export function createWaitingRoom({ game, before, offline, signal: screen, leave }) {
  const open = new AbortController();
  const { signal } = open;
  const close = () => open.abort();
  screen.addEventListener("abort", close);
  const { id, you, options, created_at, bots_fill_at, tournament_id, rematch_of } = game;
  const chairs = h("ul.chairs", { "aria-live": "polite" });
  const [question, steps] = [h(".steps"), h(".steps")];
  const readyClock = createCountdown(options.ready_seconds, signal);
  const robotSeconds = (Date.parse(bots_fill_at) - Date.parse(created_at)) / 1000;
  const robotClock = createCountdown(robotSeconds, signal);
  const mayLeave = you && (hasLobby || rematch_of) && !tournament_id;
  const element = page(
    t.waiting.title,
    question,
    h("section.panel", h("h2", t.tableSummary(game.level, options.points_to_win)), chairs),
    steps,
  );

  const callInRobots = () => api.start(id, choices().difficulty);
  const leaveButton = (label) => mayLeave && button(".quiet", "close", label, leave);

  async function sitDown() {
    goToGame(await sayReady(you ? game : await api.join(id)));
  }

  /** It comes first, so that no list of players can push it off a small screen. */
  function questionView(room) {
    const { isAsked, maySit } = room;
    const [picture, label] = rematch_of ? ["again", t.joinRematch] : ["play", t.join];
    const words = isAsked ? t.rematchAloud.answer : t.waiting.sitAloud;
    return [
      whyASeatIsOpen(room),
      (isAsked || maySit) && aloud(button(".primary.big", picture, label, sitDown), words),
      isAsked && leaveButton(t.declineRematch),
      room.mayStart && rematch_of && robotsOffer(callInRobots),
    ];
  }

  const stepsView = (room) => [
    room.isFull && timed(t.waiting.whoIsReady, readyClock),
    room.robotsAreComing && timed(t.waiting.robotsComing, robotClock),
    room.code && invitation(room.code, !room.robotsAreComing),
    room.mayStart && !rematch_of && robotsOffer(callInRobots),
    !room.isAsked && leaveButton(t.waiting.leave),
  ];

  function show(latest, table) {
    game = latest;
    // The deal, or the end, is about to be shown.
    if (game.status !== "waiting") return;
    const room = waitingRoomOf({ game, table, before, offline: offline() });
    // A page in another tab does not say ready by itself, so its title calls the child back.
    nameTheTab(awaitsMe(game) ? t.calls.full : t.waiting.title);
    readyClock.runUntil(game.ready_by);
    robotClock.runUntil(game.bots_fill_at);
    repaint(question, room, () => questionView(room));
    repaint(chairs, [game.seats, offline()], () =>
      game.seats.map((seat) => chair(seat, game, offline().includes(seat.seat))),
    );
    repaint(steps, room, () => stepsView(room));
  }

  // A tablet that falls asleep is not ready, and loses its seat.
  if (you) keepTheScreenOn(signal);
  if (you && bots_fill_at) {
    const wait = Date.parse(bots_fill_at) - BEFORE_THE_SERVERS_ROBOTS_MS - serverNow();
    setTimeout(
      () => !signal.aborted && game.bots_fill_at && callInRobots().catch(console.warn),
      wait,
    );
  }
  return { element, show, close };
}

function whyASeatIsOpen({ missing, someoneWasLate, maySit }) {
  const lines = missing.map(({ seat, why }) => t.waiting[why](isolated(nameOf(seat))));
  if (someoneWasLate) lines.push(maySit ? t.waiting.seatFreed : t.waiting.someoneWasLate);
  return (
    lines.length > 0 &&
    h(
      "section.panel.centred",
      lines.map((line) => aloud(h("p", line))),
    )
  );
}

function chair(seat, { you, ready_by, rematch_of }, isOffline) {
  if (seat.kind === "open") {
    return h("li.open", h("span.avatar", { "aria-hidden": true }, "?"), t.waiting.openSeat);
  }
  const readiness = seat.ready
    ? h("small.ready", icon("tick"), t.waiting.ready)
    : h("small", t.waiting.notReady);
  const isAsked = ready_by || rematch_of;
  const note = isOffline ? h("small", t.waiting.away) : isAsked && readiness;
  const element = h(isOffline ? "li.away" : "li", avatar(seat), h("bdi.name", nameOf(seat)), note);
  const isAnother = seat.kind === "human" && seat.seat !== you?.seat;
  const words = isAnother && presenceInWords(seat, isOffline, rematch_of);
  return words ? aloud(element, words) : element;
}

/** A rematch seats its players unasked, so there only a yes is worth telling. */
function presenceInWords(seat, isOffline, isRematch) {
  const name = isolated(nameOf(seat));
  if (isOffline) return t.waiting.isAway(name);
  return isRematch ? seat.ready && t.wantRematch([name]) : t.waiting.isHere(name);
}

const timed = (title, clock) => h("section.panel.timed", aloud(h("h2", title)), clock.element);

function invitation(code, isSaid) {
  const title = h("h2", t.waiting.invite);
  if (isSaid) aloud(title, `${t.waiting.invite}. ${[...code].join(", ")}.`);
  return h("section.panel", title, speltCode(code), invitationLink(code));
}

function robotsOffer(callInRobots) {
  return h(
    "section.panel",
    difficultyChoice(t.waiting.tired),
    aloud(button(".primary", "play", t.waiting.start, callInRobots), t.waiting.startAloud),
  );
}
