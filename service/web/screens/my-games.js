/** The player's own games, newest first. */

import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { gameList } from "../ui/game-list.js";
import { page } from "../ui/page.js";

export async function myGamesScreen({ signal }) {
  // A table that closed before its deal was never a game.
  const keep = ({ result, round }) => !result || Boolean(round);
  const games = await gameList({ query: { player_id: "me" }, keep, words: t.myGames, signal });
  return page(t.myGames.title, h("section.panel", games));
}
