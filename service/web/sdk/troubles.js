/** Whether the server is keeping us waiting: one answer for all requests and streams together. */
export class Troubles {
  #present = new Set();
  #told = null;
  #listener;

  /** `listener` is given "lost", "slow" or null, at each change. */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Reports a trouble if it lasts longer than `ms`. Answers the function that ends it. */
  worryAfter(ms, kind) {
    const trouble = { kind };
    const timer = setTimeout(() => this.#present.add(trouble) && this.#report(), ms);
    return () => {
      clearTimeout(timer);
      if (this.#present.delete(trouble)) this.#report();
    };
  }

  #report() {
    const kinds = [...this.#present].map(({ kind }) => kind);
    const worst = kinds.includes("lost") ? "lost" : (kinds[0] ?? null);
    if (worst !== this.#told) this.#listener?.((this.#told = worst));
  }
}
