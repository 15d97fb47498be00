/**
 * Keeping the page that embeds us informed. It hears of each ending once: as the result is shown,
 * or, if the player is elsewhere, as soon as we know of it.
 */

import { myTables, myTablesSynced, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import {
  hasHost,
  hasLobby,
  keep,
  keepOnce,
  memory,
  portal,
  startOver,
  tellHost,
} from "../embedding.js";
import { hasAccepted, isOnScreen } from "../game/my-seats.js";

let knowsThePlayer = !portal;

/** A portal that embeds one game is concerned with that game's rematches, and no other table. */
export const concernsTheHost = ({ id, rematch_of }) =>
  hasLobby || memory.series.includes(id) || memory.series.includes(rematch_of);

/** With a new token the player goes on from where they were, unless they are somebody else. */
export async function checkThePlayer() {
  if (knowsThePlayer) return;
  const { id } = await api.me();
  if (memory.player && memory.player !== id) {
    keep({ unfinished: [] });
    startOver();
  }
  keep({ player: id });
  knowsThePlayer = true;
}

/** Call `reportUnseenEndings` too, each time that the screen changes. */
export function keepTheHostInformed() {
  onMyTables((game) => {
    if (game.round && game.you && concernsTheHost(game)) expectTheEndOf(game);
    if (game.result) reportUnseenEndings();
  });
}

/** For each new state of the game on screen. */
export function reportShown(game) {
  const { id, rematch_of } = game;
  if (!hasLobby) keepOnce("series", id);
  if (rematch_of && portal?.game !== id) {
    if (!hasAccepted(game)) return;
    tellOnce("rematch_opened", game, { game_id: id, previous_game_id: rematch_of });
  }
  if ((game.you && (game.round || rematch_of)) || portal?.game === id) expectTheEndOf(game);
}

export function reportEnding(game) {
  const { id, reference, you, result, rematch_of, round } = game;
  const wasOnlyOffered =
    rematch_of && !round && portal?.game !== id && !memory.unfinished.includes(id);
  forget(id);
  if (wasOnlyOffered) return;
  tellOnce("game_ended", game, { game_id: id, reference, seat: you?.seat ?? null, result });
}

/** Games can end on another screen, between two tokens, or just as the player leaves them. */
export async function reportUnseenEndings() {
  try {
    if (!hasHost() || !knowsThePlayer || !memory.unfinished.length) return;
    await myTablesSynced();
    for (const id of memory.unfinished) {
      if (isOnScreen({ id }, location.hash) || myTables().some((game) => game.id === id)) continue;
      const game = await api.gameIfSeen(id);
      if (game?.result) reportEnding(game);
      else if (!game?.you) forget(id);
    }
  } catch (problem) {
    console.warn(problem); // They are still listed, for the next try.
  }
}

/**
 * A portal may know only the first game of a series, and open it while a later one is live.
 * Answers that later one, unless the player has yet to see how this one ended.
 */
export async function liveRematchOf(game) {
  if (portal?.game !== game.id || !game.you || memory.unfinished.includes(game.id)) return null;
  let latest = game;
  while (latest?.rematch_id) latest = await api.gameIfSeen(latest.rematch_id);
  return latest && latest !== game && !latest.result && hasAccepted(latest) ? latest : null;
}

function expectTheEndOf({ id, result }) {
  if (!result) keepOnce("unfinished", id);
}

const forget = (id) => keep({ unfinished: memory.unfinished.filter((other) => other !== id) });

/** Two children may take turns in one frame, and each has their own seat. */
function tellOnce(type, { id, you }, details) {
  if (keepOnce("told", `${type} ${id} ${you?.seat}`)) tellHost(type, details);
}
