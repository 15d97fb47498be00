/** The end of a game: who won, the word to the portal, and the rematch. */

import * as api from "../api/routes.js";
import { hasLobby, tellHost } from "../embedding.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { celebration } from "../ui/celebration.js";
import { button, link } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { poll } from "../waiting.js";

const REMATCH_POLL_MS = 2000;

export function ending({ game, table, name, signal }) {
  const { winner, reason } = table.result;
  const seat = game.you?.seat ?? null;
  const dealt = table.round > 0;
  tellHost("game_ended", {
    game_id: game.id,
    reference: game.reference,
    seat,
    result: table.result,
  });

  let title = t.nobodyWins;
  if (winner !== null) title = winner === seat ? t.youWin : t.wins(name(winner));
  if (!dealt) title = t.tableClosed;

  const buttons = h(
    ".afterwards",
    dealt && game.you && rematch(game, signal),
    h(
      ".buttons",
      dealt && link("", "film", t.replay.watch, `/replay/${game.id}`),
      hasLobby && link("", "home", t.home, "/"),
    ),
  );
  const names = game.seats.map((seat) => seat.name);
  return celebration({ table, names, title, note: t.endings[reason], buttons });
}

function rematch(game, signal) {
  const element = h(".rematch", { "aria-live": "polite" });
  const offer = (label, perform) => fill(element, button(".primary.big", "again", label, perform));
  let { rematch_id } = game;
  let etag = null;

  const offerToJoin = () => offer(t.joinRematch, () => goToGame({ id: rematch_id }));
  if (rematch_id) return offerToJoin();

  // The stream ended with the game, so a friend's rematch has to be looked for.
  if (game.seats.filter((seat) => seat.kind === "human").length > 1) {
    poll(REMATCH_POLL_MS, signal, async () => {
      if (rematch_id) return;
      const answer = await api.gameIfChanged(game.id, etag);
      etag = answer.etag;
      rematch_id = answer.body?.rematch_id;
      if (rematch_id) offerToJoin().classList.add("waiting");
    });
  }
  return offer(t.rematch, async () => goToGame(await api.rematch(game.id)));
}
