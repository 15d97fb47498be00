/** What a tablet asks with its own token. */

import { send } from "../../api/http.js";
import { remember } from "../../storage.js";
import { tablet, unpair } from "./state.js";

async function asTheTablet(method, rest) {
  const { classId, token } = tablet();
  try {
    return (await send(method, `classes/${classId}${rest}`, { token })).body;
  } catch (problem) {
    // The teacher has cut it off, or deleted the class.
    if (problem.code === "unauthenticated") await unpair();
    throw problem;
  }
}

/** The tables that are made from now on have its settings. */
export async function readTheClass() {
  const schoolClass = await asTheTablet("GET", "");
  remember("class", schoolClass.settings);
  return schoolClass;
}

export const signInPupil = (id) => asTheTablet("POST", `/pupils/${id}/tokens`);

export const joinAsTablet = async (code) =>
  (await send("POST", "classes/join", { body: { code } })).body;
