/** The organiser's dialog for one entrant: another name, a rest, or the door. */

import * as api from "../api/tournaments.js";
import { t } from "../text/index.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isolated } from "../ui/players.js";
import { nameOf } from "./standings.js";

const LONGEST_NAME = 40;

/** Answers the tournament as it then is. */
export async function changeEntrant({ id, result }, row) {
  const words = t.tournament;
  const attributes = { maxlength: LONGEST_NAME, autocomplete: "off", spellcheck: "false" };
  const field = h("input", { ...attributes, value: row.name, autofocus: true });
  // Enter presses a form's first button, which is the one that closes the dialog.
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.closest("dialog").close("rename");
  });
  const option = (style, value, picture, label) =>
    h(`button.button${style}`, { value }, icon(picture), label);
  const chosen = await dialog(
    isolated(nameOf(row)),
    h(
      ".ask",
      h("label", h("span", words.name), field),
      option("", "rename", "pencil", words.rename),
    ),
    !result &&
      h(
        ".buttons",
        !row.left &&
          (row.resting
            ? option("", "rest", "play", words.stopResting)
            : option("", "rest", "pause", words.rest)),
        option(".danger", "remove", "close", words.remove.action),
      ),
  );

  const name = field.value.trim();
  const change = {
    ...(name && name !== row.name && { name }),
    ...(chosen === "rest" && { resting: !row.resting }),
  };
  if (chosen && Object.keys(change).length) await api.changeEntrant(id, row.player_id, change);
  if (chosen === "remove" && (await confirmed(words.remove))) {
    await api.removeEntrant(id, row.player_id);
  }
  return api.tournament(id);
}
