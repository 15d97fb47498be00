/** Playing with strangers: quick-play, and public tables to join or watch. */

import { myTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { hasPeople } from "../game/my-seats.js";
import { choices, withAnyone } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameList } from "../ui/game-list.js";
import { page } from "../ui/page.js";
import { aloud } from "../ui/voice.js";

export async function publicTablesScreen({ signal }) {
  const me = await api.me();
  const { may } = me;
  const tables = (status) =>
    may.public_tables &&
    gameList({
      query: { status },
      // The server's list also holds the player's own private tables.
      keep: (game) => game.options.visibility === "public",
      words: { none: t.tables.none[status], more: t.tables.more },
      signal,
    });
  const [waiting, playing] = await Promise.all([tables("waiting"), tables("playing")]);

  const { level, players } = choices();
  const quickPlay = async () => goToGame(await api.quickPlay(level, players));

  /** The lobby lists only a few tables for each player, who can wait at only one anyway. */
  async function openTable() {
    const isMyLonelyTable = (game) =>
      game.status === "waiting" &&
      game.options.visibility === "public" &&
      game.creator_id === me.id &&
      !game.rematch_of &&
      !hasPeople(game);
    await Promise.allSettled(
      myTables()
        .filter(isMyLonelyTable)
        .map(({ id }) => api.leave(id)),
    );
    goToGame(await api.createGame(withAnyone(), me));
  }

  return page(
    may.public_tables ? t.tables.title : t.tables.quickPlay,
    may.quick_play &&
      h(
        "section.panel",
        aloud(
          button(".primary.big", "bolt", t.tables.quickPlay, quickPlay),
          t.tables.quickPlayAloud,
        ),
        h("p.aside", t.tables.quickPlayNote(level, players)),
      ),
    waiting &&
      h(
        "section.panel",
        h("h2", t.tables.waiting),
        waiting,
        may.create_games && button("", "globe", t.tables.open, openTable),
      ),
    playing && h("section.panel", h("h2", t.tables.playing), playing),
  );
}
