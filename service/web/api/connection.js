/** Whether the server is keeping us waiting: one answer for all requests and streams together. */

const troubles = new Set();
let tell = () => {};

/** `listener` is given "lost", "slow" or null. */
export const watchConnection = (listener) => (tell = listener);

/** Reports a trouble if it lasts longer than `ms`. Answers the function that ends it. */
export function worryAfter(ms, kind) {
  const trouble = { kind };
  const timer = setTimeout(() => troubles.add(trouble) && report(), ms);
  return () => {
    clearTimeout(timer);
    if (troubles.delete(trouble)) report();
  };
}

function report() {
  const kinds = [...troubles].map(({ kind }) => kind);
  tell(kinds.includes("lost") ? "lost" : (kinds[0] ?? null));
}
