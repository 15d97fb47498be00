/** A game, live: the waiting room, then the table. Both are driven by the game's events. */

import * as api from "../api/routes.js";
import { follow } from "../api/stream.js";
import { EMPTY_TABLE, evolve } from "../game/table.js";
import { goToGame } from "../navigation.js";
import { createLiveTable } from "../play/live-table.js";
import { createWaitingRoom } from "../play/waiting-room.js";
import { t } from "../text/index.js";
import { fill, h, repaint } from "../ui/dom.js";

/** Further behind than this, as after a tunnel, we jump to the present instead of showing it all. */
const LONGEST_BACKLOG = 12;

export async function gameScreen({ id, signal, fail }) {
  // `game` is the server's latest word. `table` trails it, one shown event at a time.
  let game = await api.game(id);
  const history = await api.history(game);
  let table = history.reduce(evolve, EMPTY_TABLE);
  if (signal.aborted) return null;

  const stage = h(".stage");
  const offline = h("p.offline", { role: "status" });
  const backlog = [];
  let view = null;
  let showing = false;

  function learn(newer) {
    if (newer.version >= game.version) game = newer;
  }

  function show(event) {
    const create = table.round || table.result ? createLiveTable : createWaitingRoom;
    if (view?.create !== create || view.seat !== game.you?.seat) {
      view = { create, seat: game.you?.seat, ...create({ game, signal, learn }) };
      fill(stage, view.element);
    }
    return view.show(game, table, event);
  }

  async function showBacklog() {
    showing = true;
    while (backlog.length && !signal.aborted) {
      const event = backlog.shift();
      table = evolve(table, event);
      if (backlog.length < LONGEST_BACKLOG && !document.hidden) await show(event);
    }
    showing = false;
    if (!signal.aborted) show();
  }

  function onBatch(events, newer) {
    learn(newer);
    backlog.push(...events);
    if (!showing) showBacklog().catch(fail);
  }

  show();
  if (!table.result) {
    follow(id, {
      last: history.at(-1),
      latestVersion: () => game.version,
      signal,
      onBatch,
      onLink: (up) => repaint(offline, up, () => !up && t.reconnecting),
    }).catch((problem) => {
      if (problem.code === "version_conflict" && !signal.aborted) goToGame(game);
      else fail(problem);
    });
  }
  return h(".game", stage, offline);
}

/** An invitation's link: take a seat, then go to the table. */
export async function joinScreen({ id: code }) {
  goToGame(await api.joinByCode(code), { replace: true });
  return h(".page");
}
