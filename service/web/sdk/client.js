/** Requests as one player, and the changes that they make to a game. */

import { ofGame } from "./paths.js";

/** A stream is often a little ahead of the answer, and hanging up would cost the connection. */
const WAIT_FOR_THE_ANSWER_MS = 1000;

export class Client {
  #listeners = new Map();
  #session;

  /**
   * `session()` is asked once for each request, so that its retries stay with the same player.
   * `sharing` is for a page that is open in many tabs. Its `mayStream()` says whether to stream or
   * to poll, and its event "outranked" closes the streams that are open.
   */
  constructor(transport, session, sharing = null) {
    this.#session = session;
    Object.assign(this, { transport, sharing });
  }

  get session() {
    return this.#session();
  }

  send(method, path, options) {
    return this.transport.send(method, path, { ...options, session: this.session });
  }

  async request(method, path, options) {
    return (await this.send(method, path, options)).body;
  }

  get(path, query) {
    return this.request("GET", path, { query });
  }

  post(path, body = {}) {
    return this.request("POST", path, { body });
  }

  /** Until `signal` aborts, `listener` gets each state of a game that a stream or a change brings. */
  onGame(id, signal, listener) {
    if (signal.aborted) return;
    const listeners = this.#listeners.get(id) ?? new Set();
    this.#listeners.set(id, listeners.add(listener));
    signal.addEventListener("abort", () => {
      listeners.delete(listener);
      if (!listeners.size) this.#listeners.delete(id);
    });
  }

  heard(game) {
    this.#listeners.get(game.id)?.forEach((listener) => listener(game));
  }

  /** `draw`, `discard`, `rami` or `hint`. One that arrives late is refused, not played later. */
  move({ id, version }, kind, choice) {
    const body = { ...choice, expected_version: version };
    return this.#change(id, kind, body, (game) => game.version > version);
  }

  ready(id, entropy, expected_version) {
    const body = { entropy, expected_version };
    return this.#change(id, "ready", body, ({ status }) => status !== "waiting");
  }

  start(id, fill_with) {
    return this.#change(id, "start", { fill_with }, ({ status }) => status !== "waiting");
  }

  resign(id) {
    const isOut = ({ result, seats, you }) => result || seats[you?.seat]?.out;
    return this.#change(id, "resign", {}, isOut);
  }

  /**
   * Tries for as long as an outage lasts, and answers the Game. If the answers are being lost but a
   * stream brings a Game in which the matter `isSettled`, that Game is the answer.
   */
  #change(id, action, body, isSettled) {
    return this.transport.within(null, async (signal, stop) => {
      let shown = null;
      let timer = null;
      this.onGame(id, signal, (game) => {
        if (!isSettled(game) || game.version < shown?.version) return;
        shown = game;
        timer ??= setTimeout(stop, WAIT_FOR_THE_ANSWER_MS);
      });
      try {
        const options = { body, signal, patienceMs: Infinity };
        const game = await this.request("POST", ofGame(id, `/${action}`), options);
        this.heard(game);
        return game;
      } catch (problem) {
        if (shown && problem.code === "closed") return shown;
        throw problem;
      } finally {
        clearTimeout(timer);
      }
    });
  }
}
