/** An invite code, typed or in a link. It may be a table's, a tournament's or a class's. */

import { Problem } from "../api/http.js";
import * as api from "../api/routes.js";
import * as tournaments from "../api/tournaments.js";
import { isClassCode, useClassCode } from "../classes/codes.js";
import { portal } from "../embedding.js";
import { go } from "../navigation.js";
import { askANewcomersName, askName } from "../ui/ask-name.js";

/** Longer than this, it is some other text that was pasted. */
const LONGEST_CODE = 200;

/** Takes a seat, and goes to the screen that shows it. */
export async function useCode(typed, signal, how) {
  const code = typed.normalize("NFKC").replace(/[^a-z0-9]/gi, "");
  if (!code || code.length > LONGEST_CODE) throw new Problem({ code: "not_a_code", status: 422 });
  const unless = async (me) => (await tournamentWith(code))?.organiser_id === me.id;
  // Before the seat is taken, since a clock may start with it.
  const wasJustAsked = !isClassCode(code) && (await askANewcomersName({ unless }));
  const path =
    !signal.aborted && (await (isClassCode(code) ? useClassCode : takeASeat)(code, wasJustAsked));
  if (!signal.aborted) go(path, how);
}

async function takeASeat(code, wasJustAsked) {
  try {
    return `/game/${(await api.joinByCode(code)).id}`;
  } catch (noTable) {
    if (noTable.code === "game_over") noTable.code = "table_closed";
    // Only then: a mistyped code tried on both routes would count twice against the school.
    if (!noTable.tournament) throw noTable;
    return `/tournament/${await enter(code, wasJustAsked)}`;
  }
}

const tournamentWith = async (code) =>
  (await tournaments.mine()).find(({ invite_code }) => invite_code === code.toUpperCase());

/** Answers the tournament's id. */
async function enter(code, wasJustAsked) {
  const [me, seen] = await Promise.all([api.me(), tournamentWith(code)]);
  if (seen?.organiser_id === me.id) return seen.id;
  // The name is fixed on joining, and another child may have taken the tablet since it was typed.
  if (!seen && !wasJustAsked && !portal && me.may.rename) await askName(me);
  const { id } = await tournaments.join(code).catch((problem) => {
    if (problem.code === "already_started") problem.code = "last_round";
    if (problem.code === "forbidden" && !seen) problem.code = "taken_out";
    if (problem.code === "not_found") problem.code = "unknown_code";
    throw problem;
  });
  return id;
}

export async function joinScreen({ id = "", signal }) {
  // Unlike decodeURIComponent, this does not throw on a link that was cut short.
  await useCode(new URLSearchParams(`code=${id}`).get("code"), signal, { replace: true });
}
