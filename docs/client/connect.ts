/** A typed client whose requests survive a bad network. */

import createClient from "openapi-fetch";
import type { components, paths } from "./rami.js";

export type Schemas = components["schemas"];
export type Api = ReturnType<typeof connect>;

const MOST_TRIES = 8;
const PATIENCE_MS = 10_000;

export function connect(baseUrl: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl, headers, fetch: fetchWithRetries });
}

/** A proxy in front of the service may add 502 and 504. */
export function isPassing(response: Response): boolean {
  return [429, 502, 503, 504].includes(response.status);
}

/** Waits as long as the server asks, and by chance a little more, so that clients spread out. */
export function backOff(failures: number, response?: Response): Promise<void> {
  const asked = 1000 * Number(response?.headers.get("Retry-After") ?? 0);
  const jitter = Math.random() * Math.min(10_000, 100 * 2 ** failures);
  return new Promise((resolve) => setTimeout(resolve, asked + jitter));
}

async function fetchWithRetries(request: Request): Promise<Response> {
  // One key for all the tries: however many of them arrive, the move is made once.
  if (request.method === "POST") request.headers.set("Idempotency-Key", crypto.randomUUID());
  for (let tries = 1; ; tries++) {
    try {
      const response = await fetch(request.clone(), { signal: AbortSignal.timeout(PATIENCE_MS) });
      await response.clone().arrayBuffer(); // The connection can also break halfway through.
      if (!isPassing(response) || tries === MOST_TRIES) return response;
      await backOff(tries, response);
    } catch (error) {
      if (tries === MOST_TRIES) throw error;
      await backOff(tries);
    }
  }
}
