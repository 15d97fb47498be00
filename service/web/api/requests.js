/** Requests as the present player, answering the body alone. */

import { sendAsPlayer } from "./session.js";

export const call = async (...request) => (await sendAsPlayer(...request)).body;

export const get = (path, query) =>
  call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);

export const post = (path, body = {}) => call("POST", path, { body, idempotent: true });
