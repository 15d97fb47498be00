/** Links to every seat that is being kept, the latest game in play, and a tournament still going. */

import { myTables, myTablesSynced, onMyTables } from "../api/my-tables.js";
import { isIn } from "../game/my-seats.js";
import { t } from "../text/index.js";
import { link } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { pause } from "../waiting.js";

/** Links that come late move the buttons under a child's finger, but a slow stream must not stop play. */
const LONGEST_WAIT_MS = 2000;

/** `contests` are the player's latest tournaments. */
export async function waysBack(me, contests, signal) {
  const element = h(".unfinished");
  const takesPart = ({ organiser_id, standings }) =>
    organiser_id === me.id || standings.some((row) => row.player_id === me.id && !row.left);
  const contest = contests.find((each) => !each.result && takesPart(each));

  function paint() {
    const games = myTables().sort((a, b) => b.created_at.localeCompare(a.created_at));
    const playing = games.find((game) => game.turn && isIn(game));
    const waiting = games.filter(({ status }) => status === "waiting");
    const ways = [
      contest && ["cup", t.tournament.resume, `/tournament/${contest.id}`],
      playing && ["again", t.resume, `/game/${playing.id}`],
      ...waiting.map(({ id }) => ["friends", t.tableWaiting, `/game/${id}`]),
    ].filter(Boolean);
    repaint(element, ways, () => ways.map((way) => link(".resume", ...way)));
  }

  onMyTables(paint, signal);
  await Promise.race([myTablesSynced(), pause(LONGEST_WAIT_MS)]);
  paint();
  return element;
}
