/** A player's Tables. However many there are, they share one stream, open while it is needed. */

import { LiveGames } from "./live-games.js";
import { Table } from "./table.js";

export class Tables {
  #client;
  #byId = new Map();
  #watchers = new Set();
  /** `{games, stop, isSynced}` while the stream is open. */
  #stream = null;

  constructor(client, { saysReady }) {
    this.#client = client;
    this.saysReady = saysReady;
  }

  /** The one Table of this game, which a request has just answered. */
  of(game) {
    const table = this.#byId.get(game.id) ?? new Table(this.#client, this, game);
    if (game.you && !game.result) this.#follow(table);
    else if (!game.result) table.watch().then(...endings(table));
    table.learn(game);
    return table;
  }

  /** Gives a Table for each live game, now and later, until `signal` aborts or the client closes. */
  watch(give, signal) {
    return new Promise((resolve, reject) => {
      const watcher = { give, end: (failure) => (failure ? reject(failure) : resolve()) };
      this.#stream?.games.all().forEach((game) => give(this.of(game)));
      this.#watchers.add(watcher);
      this.#stream ??= this.#open();
      signal.addEventListener("abort", () => this.#watchers.delete(watcher) && this.#closeIfIdle());
    });
  }

  forget(table) {
    if (this.#byId.get(table.id) === table) this.#byId.delete(table.id);
    this.#closeIfIdle();
  }

  #follow(table) {
    if (this.#byId.has(table.id)) return;
    this.#byId.set(table.id, table);
    this.#stream ??= this.#open();
    // The answer may have been so late that the stream has said all that it will of this game.
    const streamed = this.#stream.games.get(table.id);
    if (streamed) table.learn(streamed);
    else if (this.#stream.isSynced) refresh(table);
  }

  #open() {
    const stop = new AbortController();
    const games = new LiveGames(this.#client, (game, before) => {
      this.#byId.get(game.id)?.learn(game, before);
      if (before || !game.you || game.result) return;
      this.#watchers.forEach(({ give }) => give(this.of(game)));
    });
    const stream = { games, stop, isSynced: false };
    const isAhead = ({ id, latest }) => latest.version > (games.get(id)?.version ?? 0);
    const tablesAhead = () => [...this.#byId.values()].filter(isAhead);

    function onSynced() {
      stream.isSynced = true;
      // Either such a game has ended, or the server has lost its last moves.
      tablesAhead().forEach(refresh);
    }

    const end = (failure) => {
      if (this.#stream !== stream) return;
      this.#stream = null;
      [...this.#byId.values(), ...this.#watchers].forEach((each) => each.end(failure));
      this.#watchers.clear();
    };
    const isBehind = () => tablesAhead().length > 0;
    games.run(stop.signal, { onSynced, isBehind }).then(() => end(null), end);
    return stream;
  }

  #closeIfIdle() {
    if (this.#byId.size || this.#watchers.size) return;
    this.#stream?.stop.abort();
    this.#stream = null;
  }
}

const endings = (table) => [() => table.end(), (failure) => table.end(failure)];
const refresh = (table) => table.refresh().catch((failure) => table.end(failure));
