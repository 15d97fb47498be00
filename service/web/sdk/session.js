/** A token, which is replaced when the server no longer takes it. */
export class Session {
  #renew;
  #renewal = null;

  /** `renew()` answers a new token. It also gives the first, if there is none yet. */
  constructor({ token, renew }) {
    this.token = token;
    this.#renew = renew;
  }

  /** Runs `attempt(token)`, and once more with a new token if that one is refused. */
  async authorize(attempt) {
    if (!this.#renew) return attempt(this.token);
    if (!this.token) await this.#replace(this.token);
    const { token } = this;
    try {
      return await attempt(token);
    } catch (problem) {
      if (problem.code !== "unauthenticated") throw problem;
      await this.#replace(token);
      return attempt(this.token);
    }
  }

  /** All the requests and streams that are refused the same token share one renewal. */
  async #replace(refused) {
    if (this.token !== refused) return;
    const renew = async () => (this.token = await this.#renew());
    await (this.#renewal ??= renew().finally(() => (this.#renewal = null)));
  }
}
