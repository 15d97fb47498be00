/** The coach's routes. A hint is asked for like a move, in `play/moves.js`. */

import { get } from "../api/requests.js";

export const review = (id) => get(`games/${encodeURIComponent(id)}/review`);
export const myProgress = () => get("players/me/progress");
