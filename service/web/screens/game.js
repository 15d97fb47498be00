/** A game, live: the waiting room, then the table. Both are driven by the game's events. */

import { follow } from "../api/follow.js";
import { Problem } from "../api/http.js";
import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { EMPTY_TABLE, evolve } from "../game/table.js";
import { go, goToGame, refresh } from "../navigation.js";
import { noteShown } from "../play/calls.js";
import { liveRematchOf, reportShown } from "../play/host.js";
import { createLiveTable } from "../play/live-table.js";
import { createPace } from "../play/pace.js";
import { sayReady } from "../play/ready.js";
import { createWaitingRoom } from "../play/waiting-room.js";
import { awaitsMe } from "../sdk/ready.js";
import { isSomebodyThere } from "../tournament/attendance.js";
import { fill, h } from "../ui/dom.js";
import { moveFocus } from "../ui/focus.js";

/** Further behind than this, as after a tunnel, we jump to the present instead of showing it all. */
const LONGEST_BACKLOG = 12;

export async function gameScreen({ id, signal, fail }) {
  // `game` is the server's latest word. `table` trails it, one shown event at a time.
  let game = await api.game(id);
  const rematch = await liveRematchOf(game);
  if (signal.aborted) return null;
  if (rematch) return goToGame(rematch, { replace: true });
  game = await takeMyPlace(game);
  const before =
    game.rematch_of && !game.round && (await api.game(game.rematch_of).catch(console.warn));
  const history = await api.history(game);
  let table = history.reduce(evolve, EMPTY_TABLE);
  if (signal.aborted) return null;

  const stage = h(".game");
  const pace = createPace(() => game);
  const backlog = [];
  let view = null;
  let showing = false;
  let leaving = false;
  let offline = [];

  function learn(newer) {
    if (newer.version < game.version || signal.aborted) return;
    game = newer;
    reportShown(game);
    noteShown(game);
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
      view?.close?.();
      const parts = create({ game, before, signal, learn, leave, pace, offline: () => offline });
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
  const attend = () => leaving || takeMyPlace(game).catch(console.warn);

  function onBatch(events, newer) {
    if (leaving) return;
    learn(newer);
    attend();
    backlog.push(...events);
    if (!showing) showBacklog().catch(fail);
  }

  function onPresence(seats) {
    offline = seats.filter(({ online }) => !online).map(({ seat }) => seat);
    if (!table.round && !table.result && !leaving) show();
  }

  function onLost(problem) {
    // A private table cannot be seen without a seat, so leaving it also ends its stream.
    if (signal.aborted || leaving) return;
    if (problem.code === "version_conflict") return refresh();
    const unseated = problem.code === "not_found" && game.status === "waiting";
    if (unseated && game.rematch_of) return go(`/game/${game.rematch_of}`, { replace: true });
    fail(unseated ? new Problem({ code: "unseated", status: 404 }) : problem);
  }

  learn(game);
  show();
  document.addEventListener("visibilitychange", attend, { signal });
  const listeners = { onBatch, onPresence: game.status === "waiting" && onPresence };
  follow(id, { last: history.at(-1), signal, ...listeners }).catch(onLost);
  return stage;
}

/** Being in view is consent enough, except to a rematch, which is asked. Answers the Game. */
async function takeMyPlace(game) {
  if (document.hidden || game.rematch_of || game.status !== "waiting") return game;
  const onAnswer = () => sayReady(game).catch(console.warn);
  if (game.tournament_id && awaitsMe(game) && !isSomebodyThere(game, onAnswer)) return game;
  // Whoever made the table may have been in another app, sharing its link, when it filled.
  const hasLostMySeat =
    !game.you && !game.ready_by && !game.tournament_id && (await api.me()).id === game.creator_id;
  return sayReady(hasLostMySeat ? await api.join(game.id) : game);
}
