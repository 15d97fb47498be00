/** Requests to one server: safe retries, problems, and the server's clock. */

import { closed, Problem } from "./problem.js";
import { randomHex } from "./random.js";
import { Session } from "./session.js";
import { Troubles } from "./troubles.js";
import { backOff } from "./waiting.js";

const PATIENCE_MS = 30_000;
/** A request that hangs is more often lost than slow, so the first try is given up sooner. */
const FIRST_TIMEOUT_MS = 5000;
const TIMEOUT_MS = 10_000;
/** An answer that takes longer than this is worth a word to the player. */
const SLOW_MS = 1500;

const NOBODY = new Session({});

export class Transport {
  #base;
  #patienceMs;
  #clockOffset = Date.now() - performance.now();
  #running = new Set();
  #isClosed = false;

  constructor(address, { patienceMs = PATIENCE_MS, onTrouble } = {}) {
    const root = String(address).trim();
    if (!/^https?:\/\//i.test(root)) {
      throw new TypeError(`Rami's address must begin with http:// or https://, unlike "${root}".`);
    }
    // The service may sit under a path prefix.
    this.#base = new URL("v1/", root.replace(/\/*$/, "/"));
    this.#patienceMs = patienceMs;
    this.troubles = new Troubles(onTrouble);
  }

  /** The server's time, in milliseconds. A child's tablet can be minutes out. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  close() {
    this.#isClosed = true;
    this.#running.forEach((stop) => stop());
  }

  /**
   * Runs `work(signal, stop)`. Its signal aborts with `outer`, at `stop()`, when the client closes,
   * and when the work is over. Safari 15 has no `AbortSignal.any` or `AbortSignal.timeout`.
   */
  async within(outer, work) {
    const scope = new AbortController();
    const stop = () => scope.abort();
    if (this.#isClosed || outer?.aborted) stop();
    this.#running.add(stop);
    outer?.addEventListener("abort", stop);
    try {
      return await work(scope.signal, stop);
    } finally {
      stop();
      this.#running.delete(stop);
      outer?.removeEventListener("abort", stop);
    }
  }

  /**
   * Answers `{body, etag}`. The body is null for a 204 or a 304, and a Blob if another type than
   * JSON is `accept`ed. A failure that may pass is retried for `patienceMs`.
   */
  send(method, path, options = {}) {
    const { session = NOBODY, query, body, etag, accept, patienceMs = this.#patienceMs } = options;
    const headers = {
      ...(body && { "Content-Type": "application/json" }),
      ...(accept && { Accept: accept }),
      ...(etag && { "If-None-Match": etag }),
      // Every try carries the same key, so a move whose answer was lost is not played twice.
      ...(method === "POST" && { "Idempotency-Key": randomHex(16) }),
    };
    const request = { method, query, headers, body: body && JSON.stringify(body) };
    const began = performance.now();

    const persist = async (signal) => {
      for (let failures = 0; ; failures++) {
        const timeoutMs = (failures ? TIMEOUT_MS : FIRST_TIMEOUT_MS) + 1000 * (query?.wait ?? 0);
        try {
          return await session.authorize((token) =>
            this.#attempt(path, { ...request, token }, timeoutMs, signal),
          );
        } catch (problem) {
          if (signal.aborted) throw closed();
          // An outage ends, but a bug in the server does not.
          const limit = problem.status === 500 ? Math.min(patienceMs, PATIENCE_MS) : patienceMs;
          const waited = performance.now() - began;
          if (!problem.passing || waited + problem.retryAfterMs >= limit) throw problem;
          await backOff(failures, problem, signal);
        }
      }
    };
    const stopWorrying = this.troubles.worryAfter(SLOW_MS + 1000 * (query?.wait ?? 0), "slow");
    return this.within(options.signal, persist).finally(stopWorrying);
  }

  /** One try. Answers the Response, with its body unread, unless it is a refusal. */
  async open(path, { query = {}, token, headers, ...request }) {
    const url = new URL(path.replace(/^\/(v1\/)?/, ""), this.#base);
    if (url.origin !== this.#base.origin) throw new TypeError(`"${path}" is not a path under /v1.`);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, value);
    }
    // A pasted token may end in a line break, and `fetch` throws on a header that is not ASCII.
    if (token) headers = { ...headers, Authorization: `Bearer ${encodeURI(token.trim())}` };
    const response = await this.orOffline(fetch(url, { ...request, headers, cache: "no-store" }));
    const serverTime = Date.parse(response.headers.get("Server-Time"));
    if (serverTime) this.#clockOffset = serverTime - performance.now();
    if (response.ok || response.status === 304) return response;
    throw await refusalIn(response);
  }

  /** Whatever goes wrong in `reading` from the network, it is a Problem that may pass. */
  orOffline(reading) {
    return reading.catch((cause) => {
      const isForeign = globalThis.location && location.origin !== this.#base.origin;
      const advice = isForeign ? ` Is ${location.origin} in its RAMI_CORS_ORIGINS?` : "";
      const detail = `Rami does not answer at ${this.#base}.${advice}`;
      throw Object.assign(new Problem({ code: "offline", detail }), { cause });
    });
  }

  #attempt(path, request, timeoutMs, outer) {
    return this.within(outer, async (signal, stop) => {
      const timer = setTimeout(stop, timeoutMs);
      signal.addEventListener("abort", () => clearTimeout(timer));
      const response = await this.open(path, { ...request, signal });
      const etag = response.headers.get("ETag");
      // Even an empty body is read, or the browser would take the request for a failed one.
      const isJson = !request.headers.Accept && ![204, 304].includes(response.status);
      const body = await this.orOffline(isJson ? response.json() : response.blob());
      return { body: isJson || body.size ? body : null, etag };
    });
  }
}

async function refusalIn(response) {
  const { status, headers } = response;
  return new Problem({
    // What is left of a proxy's error page, which is not JSON.
    code: "unavailable",
    detail: `${response.url} answered ${status}.`,
    ...(await response.json().catch(() => null)),
    status,
    retryAfterMs: 1000 * Number(headers.get("Retry-After")) || 0,
    requestId: headers.get("X-Request-Id"),
  });
}
