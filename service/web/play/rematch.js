/** Playing again: asking for it, and seeing who else has. */

import { myTables, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { portal, tellHostOnce } from "../embedding.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { isolated, nameOf } from "../ui/players.js";
import { reviewCalls } from "./calls.js";
import { sayReady } from "./ready.js";

export function createRematchOffer(game, signal) {
  const element = h(".rematch", { "aria-live": "polite" });
  let id = null;
  let rematch = null;
  let mayAsk = !portal;

  function paint() {
    const keen = (rematch?.seats ?? [])
      .filter(({ kind, ready, seat }) => kind === "human" && ready && seat !== rematch.you?.seat)
      .map((seat) => isolated(nameOf(seat)));
    const isOff = Boolean(rematch?.result && !rematch.round);
    element.classList.toggle("waiting", Boolean(id) && !isOff);
    repaint(element, [id, keen, isOff, mayAsk], () => {
      if (isOff) return h("p.aside", t.rematchOff);
      const label = id ? t.joinRematch : t.rematch;
      return [
        keen.length > 0 && h("p", t.wantRematch(keen)),
        (id || mayAsk) && button(".primary.big", "again", label, () => accept(game)),
      ];
    });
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
      if (!rematch) api.game(id).then(learn, console.warn);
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
  const hasCheck = !portal || game.options.start === "when_ready";
  let rematch = await api.rematch(game.id, hasCheck);
  // Whoever was too slow to answer has lost their seat, and may take it again.
  if (!rematch.you && rematch.status === "waiting") rematch = await api.join(rematch.id);
  goToRematch(game, await sayReady(rematch));
}

export function goToRematch(game, rematch, options) {
  tellHostOnce("rematch_opened", { game_id: rematch.id, previous_game_id: game.id });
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
