/** The games at which the player has a seat, all kept up to date by one stream. */

import { ofGame } from "./paths.js";
import { stayInTouch } from "./stream.js";

const WITHOUT_A_STREAM_MS = 3000;

/**
 * Whether `game` is to replace `held`. Answers and streams overtake each other, so the higher
 * version wins. But a failover or a restore can lose a game's last moves. That shows when the game
 * is no further on than `earlier`, a different state that the server is known to have had before.
 */
export function supersedes(game, held, earlier) {
  const wentBack = earlier && game.version <= earlier.version && game.hash !== earlier.hash;
  return !held || game.version >= held.version || Boolean(wentBack);
}

export class LiveGames {
  #client;
  #onChange;
  #games = new Map();

  /** `onChange(game, before)` also hears of a game's end, of its rematch, and of a lost seat. */
  constructor(client, onChange) {
    this.#client = client;
    this.#onChange = onChange;
  }

  all() {
    return [...this.#games.values()];
  }

  get(id) {
    return this.#games.get(id);
  }

  /**
   * Goes on until `signal` aborts, and calls `onSynced` each time that it has caught up with the
   * server. Rejects if access is lost for good.
   */
  run(signal, onSynced) {
    let streamed = new Map();
    const learn = (game, earlier) => signal.aborted || this.learn(game, earlier);

    /** The server says nothing of a game that ended while we were not listening. */
    const catchUpOnThoseNotIn = async (sent) => {
      for (const known of this.all().filter(({ id }) => !sent.has(id))) {
        const game = await this.#client.get(ofGame(known.id)).catch(ifUnseen);
        streamed.set(known.id, game ?? known);
        learn(game ?? unseated(this.get(known.id) ?? known), known);
      }
      onSynced?.();
    };

    const open = () => {
      streamed = new Map(this.#games);
      const sent = new Set();
      const onGame = (game) => {
        learn(game, streamed.get(game.id));
        if (this.get(game.id)) streamed.set(game.id, game);
        else streamed.delete(game.id);
        sent.add(game.id);
      };
      const listeners = { game: onGame, synced: () => catchUpOnThoseNotIn(sent) };
      return { path: "players/me/stream", listeners };
    };

    const look = async () => {
      const earlier = new Map(this.#games);
      const live = await listLiveGames(this.#client);
      live.forEach((game) => learn(game, earlier.get(game.id)));
      await catchUpOnThoseNotIn(new Set(live.map(({ id }) => id)));
    };

    const isBehind = () =>
      this.all().some(({ id, version }) => version > (streamed.get(id)?.version ?? 0));
    return stayInTouch(this.#client, { signal, open, look, lookMs: WITHOUT_A_STREAM_MS, isBehind });
  }

  learn(game, earlier) {
    const before = this.get(game.id);
    if (!supersedes(game, before, earlier)) return;
    if (game.you && !game.result) this.#games.set(game.id, game);
    else this.#games.delete(game.id);
    this.#onChange(game, before);
    this.#client.heard(game);
  }

  clear() {
    this.all().forEach((game) => this.learn(unseated(game)));
  }
}

export async function listLiveGames(client) {
  const having = (status) => client.get("games", { player_id: "me", status, limit: 100 });
  const pages = await Promise.all([having("waiting"), having("playing")]);
  return pages.flatMap(({ items }) => items).filter(({ you, result }) => you && !result);
}

const unseated = (game) => ({ ...game, you: null });

function ifUnseen(problem) {
  if (problem.code !== "not_found") throw problem;
  return null;
}
