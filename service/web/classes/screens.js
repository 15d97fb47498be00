/** The addresses that classes add, and those that mean something else on a class's tablet. */

import { actAs } from "../api/session.js";
import { watchOtherTabs } from "../storage.js";
import { isClassCode } from "./codes.js";
import { pupilsHomeScreen } from "./tablet/home.js";
import { pairScreen } from "./tablet/pair-screen.js";
import { pickerScreen } from "./tablet/picker.js";
import { nextChild, pupil, tablet } from "./tablet/state.js";

/** Fetched on demand, as the page is loaded anew for each child, and no child needs these. */
const onDemand = (file, name) => async (visit) => (await import(`./teacher/${file}`))[name](visit);

const SCREENS = new Map([
  ["classes", onDemand("classes-screen.js", "classesScreen")],
  ["class", onDemand("class-screen.js", "classScreen")],
  ["pupil", onDemand("pupil-screen.js", "pupilScreen")],
  ["pair", pairScreen],
]);

/** Any other address leads a pupil home. */
const FOR_PUPILS = ["game", "join", "games", "tournament", "replay", "review", "progress"];

/** Undefined where the address has its usual screen. */
export function classScreenAt(name, id = "") {
  if (name === "join" && isClassCode(id)) return undefined;
  if (!tablet()) return SCREENS.get(name);
  if (!pupil()) return pickerScreen;
  return FOR_PUPILS.includes(name) ? undefined : pupilsHomeScreen;
}

/** To be called before the first screen. A token that has run out leads back to the pictures. */
export function wakeTheTablet() {
  if (!tablet()) return;
  actAs(pupil()?.token ?? null, nextChild);
  watchOtherTabs("pupil", (_, chosen) => chosen && location.reload());
}
