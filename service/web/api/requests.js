/** Requests as whoever is playing at the moment. */

import { Client } from "../sdk/client.js";
import { transport } from "./http.js";
import { session } from "./session.js";
import { tabs } from "./tabs.js";

export const client = new Client(transport, session, tabs);

export const call = (method, path, options) => client.request(method, path, options);
export const get = (path, query) => client.get(path, query);
export const post = (path, body) => client.post(path, body);
