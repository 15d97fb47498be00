/** The routes that a teacher uses. */

import { call, get, post } from "../../api/requests.js";

const of = (id, rest = "") => `classes/${encodeURIComponent(id)}${rest}`;
const ofPupil = (id, rest = "") => `players/${encodeURIComponent(id)}${rest}`;

function explained(problem) {
  const code = { not_found: "unknown_class", invalid_request: "bad_name" }[problem.code];
  throw Object.assign(problem, code && { code });
}

export const myClasses = async () => (await get("classes", { limit: 50 })).items;
export const createClass = (name) => post("classes", { name }).catch(explained);
export const readClass = (id) => get(of(id)).catch(explained);
export const changeClass = (id, body) => call("PATCH", of(id), { body }).catch(explained);
export const deleteClass = (id) => call("DELETE", of(id));

export const addPupils = (id, names) => post(of(id, "/pupils"), { names }).catch(explained);
export const changePupil = (id, body) => call("PATCH", ofPupil(id), { body }).catch(explained);
export const erasePupil = (id) => call("DELETE", ofPupil(id));
export const pupilsData = (id) =>
  call("GET", ofPupil(id, "/data"), { accept: "application/jsonl" });

export const newCode = (id, role) => post(of(id, "/codes"), { role });
export const joinAsTeacher = (code) => post("classes/join", { code });
export const cutOffTablets = (id) => call("DELETE", of(id, "/devices"));

export const progress = (id, query) => get(of(id, "/progress"), query);
export const progressAsCsv = (id, query) =>
  call("GET", of(id, "/progress"), { query, accept: "text/csv" });
export const review = (game, as_seat) => get(`games/${game.id}/review`, { as_seat });
