/** Playing again. */

import * as api from "../api/routes.js";
import { portal, tellHostOnce } from "../embedding.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";

export function createRematchOffer(game) {
  const element = h(".rematch", { "aria-live": "polite" });

  function update({ rematch_id }) {
    element.classList.toggle("waiting", Boolean(rematch_id));
    repaint(element, rematch_id, () =>
      button(".primary.big", "again", rematch_id ? t.joinRematch : t.rematch, async () =>
        goToRematch(game, rematch_id ? { id: rematch_id } : await api.rematch(game.id)),
      ),
    );
  }

  return { element, update };
}

export function goToRematch(game, rematch, options) {
  tellHostOnce("rematch_opened", { game_id: rematch.id, previous_game_id: game.id });
  goToGame(rematch, options);
}

/** A portal may know only the first game of a series, and reopen it while a later one is in play. */
export async function rematchInPlay(game) {
  if (portal?.game !== game.id || !game.you) return null;
  let latest = game;
  while (latest.rematch_id) latest = await api.game(latest.rematch_id);
  return latest !== game && latest.status === "playing" ? latest : null;
}
