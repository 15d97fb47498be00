/** Following one game's events, with no gap and no repeat. */

import { ofGame } from "./paths.js";
import { Problem } from "./problem.js";
import { stayInTouch } from "./stream.js";

const WITHOUT_A_STREAM_MS = 1000;

export class Follower {
  #client;
  #id;
  #last;
  #signal;
  #onBatch;
  #onPresence;
  #etag = null;
  #stop = () => {};

  /** `onBatch(events, game)` gets everything after `last`, which is an Event or a Game. */
  constructor(client, id, { last = { version: 0 }, signal, onBatch, onPresence }) {
    this.#client = client;
    this.#id = id;
    this.#last = last;
    this.#signal = signal;
    this.#onBatch = onBatch;
    this.#onPresence = onPresence;
  }

  /**
   * Resolves when the game has ended, or `signal` aborts. Rejects if access is lost for good, or
   * with `version_conflict` if the server's log no longer holds what has been given.
   */
  async run() {
    if (this.#last.type === "ended" || this.#last.result) return;
    await this.#client.transport.within(this.#signal, (signal, stop) => {
      let newest = 0;
      this.#stop = stop;
      this.#client.onGame(this.#id, signal, ({ version }) => (newest = Math.max(newest, version)));
      return stayInTouch(this.#client, {
        signal,
        open: () => this.#open(),
        look: () => this.look().then(() => this.#lookAtPresence()),
        lookMs: WITHOUT_A_STREAM_MS,
        isBehind: () => newest > this.#last.version,
      });
    });
  }

  /** Asks once. This also brings what no stream tells, such as a new name. */
  async look() {
    const answer = await this.#client.send("GET", ofGame(this.#id), { etag: this.#etag });
    const game = answer.body;
    if (!game) return;
    const events = game.hash === this.#last.hash ? [] : await this.#eventsAfterTheLast();
    // Events that are newer than this view of the game come with the next.
    const reached = events.filter(({ version }) => version <= game.version);
    this.#deliver(reached, game);
    if (this.#last.version >= game.version) this.#etag = answer.etag;
  }

  async #lookAtPresence() {
    if (!this.#onPresence || this.#last.type === "ended") return;
    const { items } = await this.#client.get(ofGame(this.#id, "/presence"));
    if (!this.#signal?.aborted) this.#onPresence(items);
  }

  async #open() {
    await this.#eventsAfterTheLast({ limit: 1 });
    const events = [];
    return {
      path: ofGame(this.#id, "/stream"),
      query: { include: this.#onPresence ? "game,presence" : "game", after: this.#last.version },
      listeners: {
        message: (event) => events.push(event),
        game: (game) => this.#deliver(events.splice(0), game),
        presence: ({ items }) => this.#onPresence(items),
      },
    };
  }

  #deliver(events, game) {
    if (this.#signal?.aborted) return;
    // A look and the stream may both bring the same events.
    const unseen = events.filter(({ version }) => version > this.#last.version);
    this.#last = unseen[unseen.length - 1] ?? this.#last;
    if (this.#last.type === "ended") this.#stop();
    this.#onBatch(unseen, game);
    this.#client.heard(game);
  }

  /** After a failover or a restore, the server's log may no longer hold what we have seen. */
  async #eventsAfterTheLast(query) {
    const { version, hash } = this.#last;
    const after = Math.max(0, version - 1);
    const { items } = await this.#client.get(ofGame(this.#id, "/events"), { ...query, after });
    if (version && items.shift()?.hash !== hash) {
      const detail = "The server has lost this game's last moves. Fetch the game again.";
      throw new Problem({ code: "version_conflict", detail, status: 409 });
    }
    return items;
  }
}
