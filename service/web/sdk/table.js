/** One game, as its player or a spectator sees it: a loop of Games, and the moves. */

import { Follower } from "./follower.js";
import { ofGame } from "./paths.js";
import { Problem } from "./problem.js";
import { awaitsMe, isTooLate, newEntropy, READY_CHECK } from "./ready.js";
import { Wakeup } from "./wakeup.js";

export class Table {
  /** What this client saw before it sent each entropy, which shows that the deal was blind. */
  receipts = [];

  #client;
  #tables;
  #latest;
  #failure = null;
  #isOver = false;
  #isLeaving = false;
  #readying = null;
  #news = new Wakeup();

  constructor(client, tables, game) {
    this.#client = client;
    this.#tables = tables;
    this.id = game.id;
    /** The Game that the caller was last given. A move is made on that one, or not at all. */
    this.game = this.#latest = game;
  }

  /** A caller who is slower than the game gets the latest Game, and not one that is out of date. */
  async *[Symbol.asyncIterator]() {
    for (let given = null; !given?.result;) {
      if (this.#failure) throw this.#failure;
      if (this.#isOver && !this.#latest.result) return;
      if (this.#latest.hash === given?.hash) await this.#news.next();
      else yield (given = this.game = this.#latest);
    }
  }

  draw(pile) {
    return this.#move("draw", { pile });
  }

  discard(card) {
    return this.#move("discard", { card });
  }

  rami(card) {
    return this.#move("rami", { card });
  }

  hint() {
    return this.#move("hint", {});
  }

  async start(fillWith) {
    return this.#give(await this.#client.start(this.id, fillWith));
  }

  async resign() {
    return this.#give(await this.#client.resign(this.id));
  }

  async ready() {
    if (!this.#readying && !this.#isOver && awaitsMe(this.#latest)) this.#sayReady();
    await this.#readying;
    return (this.game = this.#latest);
  }

  async leave() {
    this.#isLeaving = true;
    try {
      this.learn(await this.#client.post(ofGame(this.id, "/leave")));
    } catch (problem) {
      // The stream showed the seat given up, and it was only the answer that was lost.
      if (!this.#isOver || this.#failure || this.#latest.result) throw problem;
    } finally {
      this.#isLeaving = false;
    }
  }

  async rematch() {
    const game = await this.#client.post(ofGame(this.id, "/rematch"), READY_CHECK);
    const table = this.#tables.of(game);
    await table.ready();
    return table;
  }

  /** At zero there is nothing to do: the server plays the turn. */
  secondsLeft() {
    const deadline = this.#latest.turn?.deadline ?? this.#latest.ready_by;
    if (!deadline) return null;
    return Math.max(0, Date.parse(deadline) - this.#client.transport.now()) / 1000;
  }

  // The rest is for `Tables`, which keeps this table up to date.

  get latest() {
    return this.#latest;
  }

  learn(game, earlier) {
    if (this.#isOver || !supersedes(game, this.#latest, earlier)) return;
    if (this.#latest.you && !game.you) {
      const detail = "You no longer have a seat at this table.";
      const unseated = new Problem({ code: "not_seated", status: 403, detail });
      return this.end(this.#isLeaving ? null : unseated);
    }
    // An outage moves a deadline with no new version.
    if (game.hash === this.game.hash) this.game = game;
    this.#latest = game;
    if (game.result) this.end();
    else this.#answerTheReadyCheck();
    this.#news.wake();
  }

  async refresh() {
    const earlier = this.#latest;
    const game = await this.#client
      .request("GET", ofGame(this.id), { patienceMs: Infinity })
      .catch((problem) => {
        if (problem.code !== "not_found" || !earlier.you) throw problem;
        return { ...this.#latest, you: null };
      });
    this.learn(game, earlier);
    this.#client.heard(game);
  }

  /** Nothing more will come. The loop throws `failure`, if there is one. */
  end(failure = null) {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#failure = failure?.code === "closed" ? null : failure;
    this.#tables.forget(this);
    this.#news.wake();
  }

  /** A player's stream says nothing of a game at which they have no seat, so it needs its own. */
  async watch() {
    const onBatch = (_, game) => this.learn(game);
    for (;;) {
      try {
        return await new Follower(this.#client, this.id, { last: this.#latest, onBatch }).run();
      } catch (problem) {
        if (problem.code !== "version_conflict") throw problem;
        await this.refresh();
      }
    }
  }

  async #move(kind, choice) {
    try {
      return this.#give(await this.#client.move(this.game, kind, choice));
    } catch (problem) {
      // The game moved on first, as when the turn ran out. That is no fault of the caller's.
      if (problem.code !== "version_conflict") throw problem;
      await this.refresh();
      return (this.game = this.#latest);
    }
  }

  #give(answer) {
    this.learn(answer);
    return (this.game = this.#latest);
  }

  /** Opening a table is consent enough, except to a rematch, which the player is asked. */
  #answerTheReadyCheck() {
    const game = this.#latest;
    if (!this.#tables.saysReady || this.#readying || game.rematch_of || !awaitsMe(game)) return;
    this.#sayReady().catch((problem) => this.end(problem));
  }

  #sayReady() {
    const { version, hash } = this.#latest;
    const entropy = newEntropy();
    this.receipts.push({ version, hash, entropy });
    const say = async () => {
      try {
        this.learn(await this.#client.ready(this.id, entropy));
      } catch (problem) {
        if (!isTooLate(problem)) throw problem;
      } finally {
        this.#readying = null;
      }
      // A change of seats meanwhile asks again.
      if (!this.#isOver && this.#latest.hash !== hash) this.#answerTheReadyCheck();
    };
    return (this.#readying = say());
  }
}

/**
 * Whether `game` is to replace `held`. Answers and streams overtake each other, so the higher
 * version wins. But a failover or a restore can lose a game's last moves. That shows when the game
 * is no further on than `earlier`, a different state that the server is known to have had before.
 */
function supersedes(game, held, earlier) {
  const wentBack = earlier && game.version <= earlier.version && game.hash !== earlier.hash;
  return game.version >= held.version || Boolean(wentBack);
}
