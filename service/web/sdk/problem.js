/**
 * A refusal from the server. `code` is the stable part. Two codes are the client's own: `offline`,
 * when no answer came, and `closed`, when the caller stopped waiting for one.
 */
export class Problem extends Error {
  name = "Problem";

  constructor({ code, detail, status = 0, retryAfterMs = 0, requestId = null, ...more }) {
    super(detail ?? code);
    const { errors = {}, cards = [], tournament = false } = more;
    Object.assign(this, { code, status, retryAfterMs, requestId, errors, cards, tournament });
  }

  /** Whether the very same request may well succeed later. */
  get passing() {
    return this.code === "offline" || this.status === 429 || this.status >= 500;
  }
}

export const closed = () => new Problem({ code: "closed", detail: "The client was closed." });
