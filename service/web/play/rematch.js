/** Playing again: asking for it, saying no, and seeing what the others have said. */

import { myTables, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { portal, tellHostOnce } from "../embedding.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { isolated, nameOf } from "../ui/players.js";
import { poll } from "../waiting.js";
import { hasPeople, reviewCalls } from "./calls.js";
import { sayReady } from "./ready.js";

/** A player's stream tells nothing of a table at which they have lost their seat. */
const UNSEATED_MS = 3000;

export function createRematchOffer(game, signal) {
  const element = h(".rematch", { "aria-live": "polite" });
  let id = null;
  let rematch = null;
  let mayAsk = !portal;
  let isClosed = false;

  function paint() {
    const keen = (rematch?.seats ?? [])
      .filter(({ kind, ready, seat }) => kind === "human" && ready && seat !== rematch.you?.seat)
      .map((seat) => isolated(nameOf(seat)));
    const isOff = Boolean(rematch?.result && !rematch.round);
    const isOver = isClosed || Boolean(rematch?.result);
    const isAsked = Boolean(rematch) && !isOver;
    const mayDecline = isAsked && !rematch.round;
    element.classList.toggle("waiting", isAsked);
    repaint(element, [id, keen, isOff, isOver, isAsked, mayDecline, mayAsk], () => {
      if (isOver) return isOff && h("p.aside", t.rematchOff);
      if (!id) return mayAsk && button(".primary.big", "again", t.rematch, () => accept(game));
      return [
        keen.length > 0 && h("p", t.wantRematch(keen)),
        isAsked && button(".primary.big", "again", t.joinRematch, () => accept(game)),
        mayDecline && button(".quiet", "close", t.declineRematch, decline),
      ];
    });
  }

  async function decline() {
    await api.declineRematch(game.id);
    isClosed = true;
    await look();
    paint();
  }

  async function look() {
    const latest = await api.game(id).catch(ifUnseen);
    if (latest) return learn(latest);
    isClosed = true;
    paint();
  }

  function learn(latest) {
    if (latest.id === game.id) update(latest);
    if (latest.id !== id || rematch?.version > latest.version) return;
    rematch = latest;
    paint();
  }

  function update({ rematch_id }) {
    if (rematch_id && !id) {
      id = element.dataset.rematch = rematch_id;
      myTables().forEach(learn);
      if (!rematch) look().catch(console.warn);
      poll(UNSEATED_MS, signal, async () => isClosed || rematch?.you || rematch?.result || look());
      reviewCalls();
    }
    paint();
  }

  function allow({ may }) {
    mayAsk = may.rematch;
    paint();
  }

  // If the portal's policy cannot be read, the server is left to apply it.
  if (portal) api.me().then(allow, () => allow({ may: { rematch: true } }));
  onMyTables(learn, signal);
  return { element, update };
}

async function accept(game) {
  // Between people there always is a ready check. Against robots, a portal's game may have none.
  const hasCheck = !portal || game.options.start === "when_ready" || hasPeople(game);
  goToRematch(await sayReady(await api.rematch(game.id, hasCheck)));
}

export function goToRematch(rematch, options) {
  tellHostOnce("rematch_opened", { game_id: rematch.id, previous_game_id: rematch.rematch_of });
  goToGame(rematch, options);
}

/** A portal may know only the first game of a series, and reopen it while a later one is live. */
export async function liveRematch(game) {
  if (portal?.game !== game.id || !game.you || !game.rematch_id) return null;
  let latest = game;
  while (latest?.rematch_id) latest = await api.game(latest.rematch_id).catch(ifUnseen);
  const hasAccepted = latest?.you && (latest.round || latest.seats[latest.you.seat].ready);
  return hasAccepted && !latest.result ? latest : null;
}

/** A rematch that started without the player is not theirs to see. */
function ifUnseen(problem) {
  if (problem.code !== "not_found") throw problem;
  return null;
}
