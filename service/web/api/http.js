/** One request to the API: problems, safe retries, and the server's clock. */

import { pause } from "../waiting.js";
import { worryAfter } from "./connection.js";

const RETRY_AFTER_MS = [300, 1000, 2000, 4000];
const LONGEST_RETRY_MS = 5000;
/** A request that hangs is more often lost than slow, so the first try is given up sooner. */
const FIRST_TIMEOUT_MS = 5000;
const TIMEOUT_MS = 10_000;
/** An answer that takes longer than this is worth a word to the player. */
const SLOW_MS = 1500;

/** A refusal from the server, or `offline` when there was no answer. `code` is the stable part. */
export class Problem extends Error {
  constructor({ code, detail, status = 0, cards = [], tournament = false, retryAfterMs = 0 }) {
    super(detail ?? code);
    Object.assign(this, { code, status, cards, tournament, retryAfterMs });
  }

  /** Whether the very same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

let clockOffset = 0;

/** Deadlines are on the server's clock, and a child's tablet can be minutes out. */
export const serverNow = () => performance.now() + clockOffset;

/** Answers `{body, etag}`. The body is null for a 204 or a 304. */
export async function send(method, path, { token, body, etag, idempotent = false } = {}) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
    ...(etag && { "If-None-Match": etag }),
    // Every attempt carries the same key, so a move whose answer was lost is not played twice.
    ...(idempotent && { "Idempotency-Key": randomKey() }),
  };
  const request = { method, headers, body: body && JSON.stringify(body), cache: "no-store" };
  return persist(path, request).finally(worryAfter(SLOW_MS, "slow"));
}

async function persist(path, request) {
  for (const [tries, delay] of RETRY_AFTER_MS.entries()) {
    try {
      return await attempt(path, request, tries ? TIMEOUT_MS : FIRST_TIMEOUT_MS);
    } catch (problem) {
      if (!problem.passing || problem.retryAfterMs > LONGEST_RETRY_MS) throw problem;
      await pause(Math.max(delay, problem.retryAfterMs));
    }
  }
  return attempt(path, request, TIMEOUT_MS);
}

async function attempt(path, request, timeoutMs) {
  const [response, text] = await exchange(path, request, timeoutMs);
  const { status, headers } = response;
  const serverTime = Date.parse(headers.get("Server-Time"));
  if (serverTime) clockOffset = serverTime - performance.now();

  // A proxy's error page is not JSON.
  const body = text && headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok || status === 304) return { body, etag: headers.get("ETag") };
  const retryAfterMs = 1000 * Number(headers.get("Retry-After")) || 0;
  throw new Problem({ code: "unavailable", ...body, status, retryAfterMs });
}

async function exchange(path, request, timeoutMs) {
  // Not AbortSignal.timeout, which older iPads do not have.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    // Relative, because the service may sit under a path prefix.
    const response = await fetch(`v1/${path}`, { ...request, signal: timeout.signal });
    return [response, await response.text()];
  } catch {
    throw new Problem({ code: "offline" });
  } finally {
    clearTimeout(timer);
  }
}

// Not crypto.randomUUID, which a page served over plain http does not have.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
