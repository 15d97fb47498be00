/** An invite code, typed or in a link. It may be a table's or a tournament's. */

import * as api from "../api/routes.js";
import * as tournaments from "../api/tournaments.js";
import { go } from "../navigation.js";

/** Takes a seat, and answers the path of the screen that shows it. */
export async function useCode(code) {
  try {
    return `/game/${(await api.joinByCode(code)).id}`;
  } catch (noTable) {
    // Only then: a mistyped code tried on both routes would count twice against the school.
    if (!noTable.tournament) throw noTable;
    const { id } = await tournaments.join(code).catch((problem) => {
      if (problem.code === "already_started") problem.code = "last_round";
      throw problem.code === "not_found" ? noTable : problem;
    });
    return `/tournament/${id}`;
  }
}

export async function joinScreen({ id: code = "", signal }) {
  const path = await useCode(code);
  if (!signal.aborted) go(path, { replace: true });
}
