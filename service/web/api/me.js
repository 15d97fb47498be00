/** The player as the server knows them, which another device or their portal may change. */

import { poll } from "../waiting.js";
import * as api from "./routes.js";

const REFRESH_MS = 5000;

export const watchMe = (signal, listener) =>
  poll(REFRESH_MS, signal, async () => listener(await api.me()));
