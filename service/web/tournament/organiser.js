/** What the organiser sees. It is made to be read from the back of a classroom. */

import { get } from "../api/requests.js";
import * as api from "../api/tournaments.js";
import { portal } from "../embedding.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { closeDialogs, confirmed } from "../ui/dialogs.js";
import { h, repaint } from "../ui/dom.js";
import {
  invitationLink,
  qrCode,
  shownAddress,
  speltCode,
  unreachableNote,
} from "../ui/invitation.js";
import { changeEntrant } from "./change-entrant.js";
import { playersIn } from "./places.js";
import { entrants, podium, standings, tablesInPlay } from "./standings.js";

const FEWEST_PLAYERS = 2;

/** `learn` takes the tournament that a change answers with. */
export async function createOrganiserView(tournament, learn) {
  const { id, invite_code: code, class_id } = tournament;
  const words = t.tournament;
  const qr = code && !class_id && (await qrCode(code));
  // A portal's pupils may play on devices that were never paired.
  const tablets =
    class_id && !portal && !tournament.result && (await get(`classes/${class_id}`)).devices;
  const [door, people, tables, controls] = [".door", ".people", ".tables", ".buttons"].map((part) =>
    h(part),
  );
  // The buttons come first, so that no list of names can push them off the screen.
  const element = h(".organiser", h(".side", controls, door, tables), people);
  let isAskingToStop = false;

  const start = async () => learn(await api.start(id));
  const resume = async () => learn(await api.nextRound(id, tournament.round));
  const finish = async () => (await confirmed(words.finish)) && learn(await api.finish(id));
  const cancel = async () => (await confirmed(words.cancel)) && learn(await api.cancel(id));
  const onPick = async (row) => learn(await changeEntrant(tournament, row));

  async function stopRound() {
    const { round } = tournament;
    isAskingToStop = true;
    const isSure = await confirmed(words.endRound);
    isAskingToStop = false;
    if (isSure) learn(await api.nextRound(id, round));
  }

  function onTheTablets(players) {
    const isShort = tablets > 0 && players > tablets;
    const caution = isShort && h("p.caution", words.tooFewTablets(players, tablets));
    return h("section.panel", h("h2", words.onTheTablets), caution);
  }

  function invitation(waiting, players) {
    if (class_id) return waiting && onTheTablets(players);
    const how = portal ? words.typeTheCode : words.scanOrType(shownAddress());
    return h(
      "section.panel",
      h("h2", waiting ? how : words.latecomers),
      waiting && unreachableNote(),
      h(".ways-in", speltCode(code), qr),
      waiting && invitationLink(code),
    );
  }

  function buttons({ status, paused, result }, enough) {
    if (result) return null;
    const goOn = (label, perform) =>
      enough ? button(".primary.big", "play", label, perform) : h("p.aside", words.tooFew);
    return [
      status === "waiting" && goOn(words.start, start),
      paused && goOn(words.goOn, resume),
      status === "playing" && !paused && button("", "next", words.endRound.action, stopRound),
      status === "playing" && button("", "cup", words.finish.action, finish),
      button(".quiet", "close", words.cancel.action, cancel),
    ];
  }

  function show(latest) {
    const { status, round, round_count, result, paused } = latest;
    const hasMovedOn = round !== tournament.round || paused;
    if ((isAskingToStop && hasMovedOn) || (result && !tournament.result)) closeDialogs();
    tournament = latest;
    const players = playersIn(latest).filter(({ resting }) => !resting).length;
    const enough = players >= FEWEST_PLAYERS;
    const isOpen = !result && !(round && round === round_count);
    element.dataset.status = status;
    repaint(controls, [status, paused, enough], () => buttons(latest, enough));
    repaint(door, [status, isOpen, class_id && players, result && latest.standings], () =>
      result ? podium(latest) : isOpen && invitation(status === "waiting", players),
    );
    repaint(people, [round, status, latest.standings], () =>
      round ? standings(latest, { onPick }) : !result && entrants(latest, { onPick }),
    );
    repaint(tables, [status, latest.version, latest.standings], () =>
      paused
        ? h("section.panel", h("h2", words.paused), h("p", words.whyPaused))
        : status === "playing" && tablesInPlay(latest),
    );
  }

  return { element, show };
}
