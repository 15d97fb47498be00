/** Telling a child what a tournament's game has earned them. The game alone cannot say. */

import { me } from "../api/routes.js";
import * as api from "../api/tournaments.js";
import { t } from "../text/index.js";
import { fill, h } from "../ui/dom.js";
import { aloudAsNews } from "../ui/voice.js";
import { pause } from "../waiting.js";
import { outcomeOf } from "./places.js";

/** A game is scored just after it ends, so the first look may come too soon. */
const LOOKS_AFTER_MS = [0, 500, 1500];

/** For an ended game. It stays empty for somebody who only watched. */
export function outcomeLine(game, signal) {
  const element = h(".outcome");

  async function tell() {
    const { id } = await me();
    for (const wait of LOOKS_AFTER_MS) {
      await pause(wait);
      if (signal.aborted) return;
      const outcome = outcomeOf(game, await api.tournament(game.tournament_id), id);
      if (outcome)
        return fill(
          element,
          aloudAsNews(h("p", { role: "alert" }, t.tournament.outcomes[outcome])),
        );
    }
  }

  tell().catch(console.warn);
  return element;
}
