/** What the organiser sees. It is made to be read from the back of a classroom. */

import * as api from "../api/tournaments.js";
import { portal } from "../embedding.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { h, repaint } from "../ui/dom.js";
import { invitationLink, qrCode, speltCode } from "../ui/invitation.js";
import { entrants, playersIn, podium, standings, tablesInPlay } from "./standings.js";

const FEWEST_PLAYERS = 2;

/** `learn` takes the tournament that a change answers with. */
export async function createOrganiserView({ id, invite_code: code }, learn) {
  const words = t.tournament;
  const qr = code && (await qrCode(code));
  const [door, people, tables, controls] = [".door", ".people", ".tables", ".buttons"].map((part) =>
    h(part),
  );
  const element = h(".organiser", h(".side", door, tables, controls), people);

  const start = async () => learn(await api.start(id));
  const endRound = (round) => async () =>
    (await confirmed(words.endRound)) && learn(await api.endRound(id, round));
  const cancel = async () => (await confirmed(words.cancel)) && learn(await api.cancel(id));

  function invitation(status) {
    const address = `${location.host}${location.pathname}`.replace(/\/$/, "");
    const how = portal ? words.typeTheCode : words.scanOrType(address);
    const waiting = status === "waiting";
    return h(
      "section.panel",
      h("h2", waiting ? how : words.latecomers),
      h(".ways-in", speltCode(code), qr),
      waiting && invitationLink(code),
    );
  }

  function show(tournament) {
    const { status, round, round_count, result } = tournament;
    const enough = playersIn(tournament).length >= FEWEST_PLAYERS;
    const isOpen = !result && round !== round_count;
    element.dataset.status = status;
    repaint(door, [status, isOpen, result && tournament.standings], () =>
      result ? podium(tournament) : isOpen && invitation(status),
    );
    repaint(people, [round, tournament.standings], () =>
      round ? standings(tournament) : !result && entrants(tournament),
    );
    repaint(tables, tournament, () => status === "playing" && tablesInPlay(tournament));
    repaint(controls, [status, round, enough], () => [
      status === "waiting" &&
        (enough ? button(".primary.big", "play", words.start, start) : h("p.aside", words.tooFew)),
      status === "playing" && button("", "next", words.endRound.action, endRound(round)),
      !result && button(".quiet", null, words.cancel.action, cancel),
    ]);
  }

  return { element, show };
}
