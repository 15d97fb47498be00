/** Making this device one of a class's tablets. */

import { Problem } from "../../api/http.js";
import { signedInAs } from "../../api/session.js";
import { handOver } from "../../handover.js";
import { canRemember, remember } from "../../storage.js";
import { myClasses } from "../teacher/api.js";
import { joinAsTablet } from "./api.js";
import { tablet, THE_TABLETS_OWN } from "./state.js";

export async function pair(code) {
  if (!canRemember()) throw new Problem({ code: "no_storage", status: 409 });
  // A child who unpaired it would be the teacher.
  if (!tablet() && signedInAs() && (await myClasses()).length) {
    throw new Problem({ code: "teachers_device", status: 409 });
  }
  const { class_id, token } = await joinAsTablet(code);
  remember("tablet", { classId: class_id, token });
  return handOver({ keeping: THE_TABLETS_OWN });
}
