/** Who is playing: a portal's player, or a guest who is signed in without being asked anything. */

import { portal, tellHost } from "../embedding.js";
import { Session } from "../sdk/session.js";
import { forgetAllBut, recall, remember, watchOtherTabs } from "../storage.js";
import { Problem, send } from "./http.js";
import { newKey } from "./recovery-key.js";

/** A sign-in needs a name, and the server's made-up one is only known once it has answered. */
const UNNAMED = "?";

/** `{key, session}` of the guest who made the last request. */
let lastGuest = null;
let onNewGuest = () => {};
/** Why the portal's token is no good, once the server has said so. */
let refusal = null;

/** `{token, onRefused}` on a class's tablet, where the stored guest plays no part. */
let pupil = null;

let tellOfRefusal;
/** Resolves with the Problem if the portal's token is refused. */
export const tokenRefused = new Promise((resolve) => (tellOfRefusal = resolve));

/** From now on, the page plays under this token. It is null until a child has been chosen. */
export const actAs = (token, onRefused) => (pupil = { token, onRefused });

/** `{key, token}`. It is stored before the first request, so that tabs agree on one guest. */
export function guest() {
  if (!recall("guest")?.key) remember("guest", { key: newKey() });
  return recall("guest");
}

/** Something that differs from one player to the next, or null while there is no player yet. */
export function signedInAs() {
  if (pupil) return pupil.token;
  if (portal) return refusal ? null : portal.token;
  return recall("guest")?.token ? guest().key : null;
}

/** With a guest go their choices and the receipts of their games. These are the device's. */
const NOT_THE_GUESTS = ["voice", "sitting"];

/** `listener` hears when the guest is replaced from outside this tab, and if they were `erased`. */
export function watchGuest(listener) {
  if (portal || pupil) return;
  onNewGuest = listener;
  watchOtherTabs("guest", (before, now) => {
    if (before && before.key !== now?.key) listener({ erased: false });
  });
}

/** Becomes the player whom this key leads to. If it leads to nobody, nothing changes. */
export async function recover(key) {
  const { token } = await signIn("tokens", { recovery_secret: key });
  if (guest().key !== key) forgetAllBut(...NOT_THE_GUESTS, "guest");
  remember("guest", { key, token });
}

async function signIn(path, body) {
  try {
    return (await send("POST", path, { body })).body;
  } catch (problem) {
    const code = { forbidden: "no_guests", not_found: "unknown_key" }[problem.code];
    throw code ? new Problem({ code, status: problem.status }) : problem;
  }
}

async function enrol(key) {
  const { token, name, alias } = await signIn("players", { name: UNNAMED, recovery_secret: key });
  const rename = { token, body: { name: alias } };
  if (name === UNNAMED) await send("PATCH", "players/me", rename);
  remember("guest", { key, token });
}

/** A key that has had a token is never enrolled again: that would bring an erased player back. */
async function renew(key) {
  try {
    if (guest().key === key) await (guest().token ? recover(key) : enrol(key));
  } catch (problem) {
    if (problem.code !== "unknown_key") throw problem;
    if (guest().key === key) forgetAllBut(...NOT_THE_GUESTS);
    onNewGuest({ erased: true });
  }
  // What one player asked for is not done in the name of the next.
  if (guest().key !== key) throw new Problem({ code: "erased", status: 401 });
  return guest().token;
}

/** What gives the next request its token. */
export function session() {
  if (pupil) return { authorize: asPupil };
  return portal ? { authorize: asPortalPlayer } : guestSession();
}

function guestSession() {
  const { key, token } = guest();
  if (lastGuest?.key !== key) {
    lastGuest = { key, session: new Session({ token, renew: () => renew(key) }) };
  }
  return lastGuest.session;
}

async function asPupil(attempt) {
  try {
    return await attempt(pupil.token);
  } catch (problem) {
    if (problem.code === "unauthenticated") pupil.onRefused();
    throw problem;
  }
}

async function asPortalPlayer(attempt) {
  if (refusal) throw refusal;
  try {
    return await attempt(portal.token);
  } catch (problem) {
    const banned = problem.code === "forbidden" && (await isBanned(portal.token));
    if (!banned && problem.code !== "unauthenticated") throw problem;
    // Only the portal can give a new token, and it needs telling once.
    if (!refusal) tellHost("unauthenticated");
    refusal ??= banned ? new Problem({ code: "banned", status: 403 }) : problem;
    tellOfRefusal(refusal);
    throw refusal;
  }
}

/** A ban has no code of its own. But only a banned player is forbidden to see who they are. */
const isBanned = (token) =>
  send("GET", "players/me", { token }).then(
    () => false,
    ({ code }) => code === "forbidden",
  );
