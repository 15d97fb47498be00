/** A game, live: the waiting room, then the table. Both are driven by the game's events. */

import { follow } from "../api/follow.js";
import { Problem } from "../api/http.js";
import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { EMPTY_TABLE, evolve } from "../game/table.js";
import { go, refresh } from "../navigation.js";
import { createLiveTable } from "../play/live-table.js";
import { createPace } from "../play/pace.js";
import { readyByItself } from "../play/ready.js";
import { goToRematch, liveRematch } from "../play/rematch.js";
import { createWaitingRoom } from "../play/waiting-room.js";
import { fill, h } from "../ui/dom.js";
import { moveFocus } from "../ui/focus.js";

/** Further behind than this, as after a tunnel, we jump to the present instead of showing it all. */
const LONGEST_BACKLOG = 12;

export async function gameScreen({ id, signal, fail }) {
  // `game` is the server's latest word. `table` trails it, one shown event at a time.
  let game = await api.game(id);
  const rematch = await liveRematch(game);
  if (rematch && !signal.aborted) return goToRematch(rematch, { replace: true });
  game = await readyByItself(game);
  // Only that game still names those who have said no to its rematch.
  const before = game.rematch_of && !game.round && (await api.game(game.rematch_of).catch(console.warn));
  const history = await api.history(game);
  let table = history.reduce(evolve, EMPTY_TABLE);
  if (signal.aborted) return null;

  const stage = h(".game", { "data-leads-on": Boolean(game.tournament_id && game.you) });
  const pace = createPace(() => game);
  const backlog = [];
  let view = null;
  let showing = false;
  let leaving = false;
  const isMine = game.you && game.seats[game.you.seat].player_id === game.creator_id;

  function learn(newer) {
    if (newer.version >= game.version) game = newer;
  }

  async function leave() {
    leaving = true;
    try {
      await (game.rematch_of ? api.declineRematch(game.rematch_of) : api.leave(id));
    } catch (problem) {
      // Whatever happened meanwhile was not shown.
      refresh();
      throw problem;
    }
    go(hasLobby ? "/" : `/game/${game.rematch_of}`, { replace: true });
  }

  function show(event) {
    const create = table.round || table.result ? createLiveTable : createWaitingRoom;
    const isNew = view?.create !== create || view.seat !== game.you?.seat;
    if (isNew) {
      const parts = create({ game, before, signal, learn, leave, skip: pace.skip });
      view = { create, seat: game.you?.seat, ...parts };
      fill(stage, view.element);
    }
    view.show(game, table, event);
    stage.toggleAttribute("data-live", !table.result);
    if (isNew && document.activeElement === document.body) moveFocus(stage.querySelector("h1"));
  }

  async function showBacklog() {
    showing = true;
    while (backlog.length && !signal.aborted) {
      const event = backlog.shift();
      table = evolve(table, event);
      if (backlog.length >= LONGEST_BACKLOG || document.hidden) continue;
      show(event);
      await pace.hold(event, backlog);
    }
    showing = false;
    if (!signal.aborted) show();
  }

  // If it fails, the next word from the server brings another try.
  const answerTheReadyCheck = () => readyByItself(game).catch(console.warn);

  /** Whoever made the table may have been in another app, sharing its link, when it filled. */
  async function comeBack() {
    if (document.hidden) return;
    const hasLostMySeat = isMine && !game.you && game.status === "waiting" && !game.rematch_of;
    if (hasLostMySeat && !leaving) learn(await api.join(id));
    await readyByItself(game);
  }

  function onBatch(events, newer) {
    if (leaving) return;
    learn(newer);
    answerTheReadyCheck();
    backlog.push(...events);
    if (!showing) showBacklog().catch(fail);
  }

  function onLost(problem) {
    // A private table cannot be seen without a seat, so leaving it also ends its stream.
    if (signal.aborted || leaving) return;
    if (problem.code === "version_conflict") return refresh();
    const unseated = problem.code === "not_found" && game.status === "waiting";
    fail(unseated ? new Problem({ code: "unseated", status: 404 }) : problem);
  }

  show();
  document.addEventListener("visibilitychange", () => comeBack().catch(console.warn), { signal });
  const latestVersion = () => game.version;
  follow(id, { last: history.at(-1), latestVersion, signal, onBatch }).catch(onLost);
  return stage;
}
