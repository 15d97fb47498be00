/** The games at which the player has a seat, all kept up to date by one stream. */

import { ofGame } from "./paths.js";
import { stayInTouch } from "./stream.js";

const WITHOUT_A_STREAM_MS = 3000;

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
  run(signal, { onSynced, isBehind }) {
    const learn = (game) => signal.aborted || this.#learn(game);

    /** The server says nothing of a game that ended while we were not listening. */
    const catchUpOnThoseNotIn = async (sent) => {
      for (const known of this.all().filter(({ id }) => !sent.has(id))) {
        const game = await this.#client.get(ofGame(known.id)).catch(ifUnseen);
        learn(game ?? unseated(known));
      }
      onSynced();
    };

    const open = () => {
      const sent = new Set();
      const onGame = (game) => {
        sent.add(game.id);
        learn(game);
      };
      const listeners = { game: onGame, synced: () => catchUpOnThoseNotIn(sent) };
      return { path: "players/me/stream", listeners };
    };

    const look = async () => {
      const live = await listLiveGames(this.#client);
      live.forEach(learn);
      await catchUpOnThoseNotIn(new Set(live.map(({ id }) => id)));
    };

    return stayInTouch(this.#client, { signal, open, look, lookMs: WITHOUT_A_STREAM_MS, isBehind });
  }

  /** Each state comes after the last from the server, even one with a lower version. */
  #learn(game) {
    const before = this.get(game.id);
    if (game.you && !game.result) this.#games.set(game.id, game);
    else this.#games.delete(game.id);
    this.#onChange(game, before);
    this.#client.heard(game);
  }

  clear() {
    this.all().forEach((game) => this.#learn(unseated(game)));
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
