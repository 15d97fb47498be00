/** A guest's own page: their name, their key to another device, and being forgotten. */

import { Problem } from "../api/http.js";
import { watchMe } from "../api/me.js";
import { readKey, spellKey } from "../api/recovery-key.js";
import * as api from "../api/routes.js";
import { guest, recover } from "../api/session.js";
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
    h("section.panel", nameForm),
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
      ask(words.haveKey, words.recover, { autocapitalize: "characters" }, useKey),
    ),
    button(".quiet", null, words.erase.title, erase),
  );
}

async function rename(name) {
  await api.rename(name);
  go("/");
}

async function useKey(typed) {
  const key = readKey(typed);
  if (!key) throw new Problem({ code: "bad_key" });
  if (!(await confirmed(t.profile.swap))) return;
  await recover(key);
  go("/");
}

async function erase() {
  if (!(await confirmed(t.profile.erase))) return;
  await api.eraseMe();
  return handOver();
}
