/** The end of a game: who won and why, the word to the portal, and what to do next. */

import { hasLobby, tellHostOnce } from "../embedding.js";
import { t } from "../text/index.js";
import { celebration } from "../ui/celebration.js";
import { link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { say } from "../ui/voice.js";
import { createRematchOffer } from "./rematch.js";

export function createEnding({ game, table, name, signal }) {
  const { result } = table;
  const seat = game.you?.seat ?? null;
  const dealt = table.round > 0;
  tellHostOnce("game_ended", { game_id: game.id, reference: game.reference, seat, result });

  const rematch = dealt && game.you && createRematchOffer(game, signal);
  const buttons = h(
    ".afterwards",
    rematch && rematch.element,
    h(
      ".buttons",
      dealt && link("", "film", t.replay.watch, `/replay/${game.id}`),
      hasLobby && link("", "home", t.home, "/"),
    ),
  );

  function title() {
    if (!dealt) return t.tableClosed;
    if (result.winner === null) return t.nobodyWins;
    return result.winner === seat ? t.youWin : t.wins(name(result.winner));
  }

  /** A game that ends on a forfeit says `forfeit` or `abandoned`. The forfeit itself says why. */
  function note() {
    const { reason } = result;
    if (!dealt && reason === "abandoned") return t.endings.nobodyCame;
    if (reason !== "forfeit" && reason !== "abandoned") return t.endings[reason];
    const { out } = table.seats[table.lastOut];
    return table.lastOut === seat ? t.youAreOut[out] : t.isOut[out](name(table.lastOut));
  }

  say([table.rami && t.rami, title(), note()].filter(Boolean).join(" "));
  return {
    panel: (names) => celebration({ table, names, title: title(), note: note(), buttons }),
    update: (latest) => rematch && rematch.update(latest),
  };
}
