/** A class's codes. They are typed or linked to as invitations are, and are longer. */

import { Problem } from "../api/http.js";
import { portal } from "../embedding.js";
import { pair } from "./tablet/pairing.js";
import { tablet } from "./tablet/state.js";
import { joinAsTeacher } from "./teacher/api.js";

const TABLET_CODE = 8;
/** A colleague's has 24 characters. Anything nearer to that is taken for one with a slip in it. */
const SHORTEST_COLLEAGUE_CODE = 17;

const lengthOf = (code) => code.replace(/[^\p{L}\p{N}]/gu, "").length;

export const isClassCode = (code) =>
  !portal && (lengthOf(code) === TABLET_CODE || lengthOf(code) >= SHORTEST_COLLEAGUE_CODE);

/** Answers the path of the screen to show next. */
export async function useClassCode(code) {
  try {
    if (lengthOf(code) < SHORTEST_COLLEAGUE_CODE) return await pair(code);
    if (tablet()) throw new Problem({ code: "tablet_is_paired", status: 409 });
    return `/class/${(await joinAsTeacher(code)).class_id}`;
  } catch (problem) {
    if (problem.code === "not_found") problem.code = "unknown_class_code";
    throw problem;
  }
}
