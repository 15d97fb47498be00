/** The page's one connection to the server that it came from. */

import { Session } from "../sdk/session.js";
import { Transport } from "../sdk/transport.js";
import { backOff } from "../sdk/waiting.js";

export { Problem } from "../sdk/problem.js";

/** After this long, a child is better served by a message than by a page that does nothing. */
const PATIENCE_MS = 7000;

let tell = () => {};

export const transport = new Transport(new URL(".", location.href), {
  patienceMs: PATIENCE_MS,
  onTrouble: (trouble) => tell(trouble),
});

/** A request with this `token` or none, in place of the player's. Answers `{body, etag}`. */
export const send = (method, path, { token, ...options } = {}) =>
  transport.send(method, path, { ...options, session: new Session({ token }) });

/** `listener` is given "lost", "slow" or null. */
export const watchConnection = (listener) => (tell = listener);

export const serverNow = () => transport.now();

/** Calls `retry` once `problem` seems to have passed, if `element` is still on show by then. */
export async function whenItPasses(problem, element, retry) {
  for (let failures = 2; ; failures++) {
    await backOff(failures, problem);
    if (!element.isConnected) return;
    const probe = () => send("GET", "levels", { patienceMs: 0 }).catch(() => false);
    if (!document.hidden && (await probe()) && element.isConnected) return retry();
  }
}
