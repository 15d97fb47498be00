/** The ways to become a player: as a new guest, as a known one, or with a portal's token. */

import { Problem } from "./problem.js";
import { randomHex } from "./random.js";
import { Session } from "./session.js";

/** A server that has never answered is more often a wrong address than an outage. */
const FIRST_PATIENCE_MS = 10_000;

/** Answers `{session, player, recoverySecret}`. */
export async function signIn(transport, { name, token, renew, recoverySecret = null, patienceMs }) {
  const first = { patienceMs: patienceMs ?? FIRST_PATIENCE_MS };
  const recover = () => recoverGuest(transport, recoverySecret);
  if (!token && !renew && name !== undefined) {
    // With a secret, a retry gives the same guest and not a second one.
    recoverySecret ??= randomHex(32);
    const body = { name, recovery_secret: recoverySecret };
    ({ token } = (await transport.send("POST", "players", { ...first, body })).body);
  }
  if (!token && !renew && !recoverySecret) {
    throw new TypeError("Say who is playing: give a name, a recoverySecret or a token.");
  }
  const session = new Session({ token, renew: renew ?? (recoverySecret && recover) });
  const { body: player } = await transport.send("GET", "players/me", { ...first, session });
  return { session, player, recoverySecret };
}

/** Unlike a sign-in by name, this never brings back a player who has been erased. */
async function recoverGuest(transport, secret) {
  try {
    // The request that needs the token does the retrying.
    const request = { body: { recovery_secret: secret }, patienceMs: 0 };
    return (await transport.send("POST", "tokens", request)).body.token;
  } catch (problem) {
    if (problem.code !== "not_found") throw problem;
    throw new Problem({ ...problem, code: "unauthenticated", detail: problem.message });
  }
}
