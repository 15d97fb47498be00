/** The player's own games, newest first. */

import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { gameList } from "../ui/game-list.js";
import { page } from "../ui/page.js";

export async function myGamesScreen({ signal }) {
  const games = await gameList({ query: { player_id: "me" }, words: t.myGames, signal });
  return page(t.myGames.title, h("section.panel", games));
}
