/** A guest's own page: their name, their key, making way for another, being forgotten. */

import { Problem } from "../api/http.js";
import { watchMe } from "../api/me.js";
import { readKey, spellKey } from "../api/recovery-key.js";
import * as api from "../api/routes.js";
import { guest, recover } from "../api/session.js";
import * as tournaments from "../api/tournaments.js";
import { myClasses } from "../classes/teacher/api.js";
import { portal } from "../embedding.js";
import { handOver } from "../handover.js";
import { go } from "../navigation.js";
import { t } from "../text/index.js";
import { ask, button, copy } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";

export async function profileScreen({ signal }) {
  if (portal) throw new Problem({ code: "forbidden", status: 403 });
  const { name } = await api.me();
  const words = t.profile;
  const nameForm = ask(words.name, words.save, { value: name }, rename);
  // A field shows its default value until someone types in it.
  watchMe(signal, (me) => (nameForm.querySelector("input").defaultValue = me.name));
  const key = h(
    "textarea.key",
    { readonly: true, rows: 2, "aria-label": words.yourKey },
    spellKey(guest().key),
  );

  return page(
    words.title,
    h("section.panel", nameForm, button("", "swap", words.someoneElse.title, makeWay)),
    h(
      "section.panel",
      h("h2", words.elsewhere),
      h("p", words.keyNote),
      h(
        "details",
        h("summary", words.showKey),
        h(
          ".stacked",
          key,
          button("", "copy", t.copy, () => copy(key)),
        ),
      ),
      keyForm(words.haveKey, () => go("/")),
    ),
    button(".quiet", null, words.erase.title, erase),
  );
}

async function rename(name) {
  await api.rename(name);
  go("/");
}

/** Becomes the player whose key is typed. */
export function keyForm(label, then) {
  return ask(label, t.profile.recover, { autocapitalize: "characters" }, async (typed) => {
    // The whole of a teacher's key file may have been pasted.
    const key = readKey(typed.match(/(\w{4}-){7}\w{4}/)?.[0] ?? typed);
    if (!key) throw new Problem({ code: "bad_key" });
    if ((await hasSomethingToLose()) && !(await confirmAsTeacherToo(t.profile.swap))) return;
    await recover(key);
    then();
  });
}

/** The guest whom a new or cleared browser has just been given is nobody to come back to. */
async function hasSomethingToLose() {
  const [games, ...others] = await Promise.all([
    api.games({ player_id: "me", limit: 1 }),
    myClasses(),
    tournaments.mine(),
  ]);
  return [games.items, ...others].some((list) => list.length);
}

/** A teacher has more to lose than the usual warning says. */
async function confirmAsTeacherToo(question) {
  const teaches = (await myClasses()).length > 0;
  const warning = teaches ? `${question.warning} ${question.classes}` : question.warning;
  return confirmed({ ...question, warning });
}

async function makeWay() {
  const question = t.profile.someoneElse;
  const warning = question.warning(spellKey(guest().key));
  if (await confirmAsTeacherToo({ ...question, warning })) handOver();
}

async function erase() {
  if (!(await confirmAsTeacherToo(t.profile.erase))) return;
  await api.eraseMe();
  handOver();
}
