/** Who is playing: a portal's player, or a guest who is signed in without being asked anything. */

import { portal, tellHost } from "../embedding.js";
import { recall, remember } from "../storage.js";
import { t } from "../text/index.js";
import { Problem, send } from "./http.js";
import { newKey } from "./recovery-key.js";

let signingIn = null;

const anyOf = (words) => words[Math.floor(Math.random() * words.length)];
const nickname = () => t.nickname(anyOf(t.adjectives), anyOf(t.animals));

/** `{key, name, token}`. It is stored before the first request, so that tabs agree on one guest. */
export function guest() {
  if (!recall("guest")?.key) remember("guest", { key: newKey(), name: nickname() });
  return recall("guest");
}

export const rememberName = (name) => remember("guest", { ...guest(), name });

export const forgetGuest = () => remember("guest", null);

/** The same key gives the same player, on any device, with a fresh token. */
export async function signIn(key = guest().key) {
  try {
    const body = { name: guest().name, recovery_secret: key };
    const { name, token } = (await send("POST", "players", { body })).body;
    remember("guest", { key, name, token });
    return token;
  } catch (problem) {
    throw problem.code === "forbidden" ? new Problem({ code: "no_guests", status: 403 }) : problem;
  }
}

export function sendAsPlayer(method, path, options) {
  const sendWith = (token) => send(method, path, { ...options, token });
  return portal ? asPortalPlayer(sendWith) : asGuest(sendWith);
}

async function asGuest(sendWith) {
  const freshToken = () => (signingIn ??= signIn().finally(() => (signingIn = null)));
  try {
    return await sendWith(guest().token ?? (await freshToken()));
  } catch (problem) {
    if (problem.code !== "unauthenticated") throw problem;
    return sendWith(await freshToken());
  }
}

async function asPortalPlayer(sendWith) {
  try {
    return await sendWith(encodeURI(portal.token));
  } catch (problem) {
    // Only the portal can give a new token.
    if (problem.code === "unauthenticated") tellHost("unauthenticated");
    throw problem;
  }
}
