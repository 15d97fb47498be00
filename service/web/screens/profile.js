/** A guest's own page: their name, their key to another device, and being forgotten. */

import { Problem } from "../api/http.js";
import { readKey, spellKey } from "../api/recovery-key.js";
import * as api from "../api/routes.js";
import { forgetGuest, guest, rememberName, signIn } from "../api/session.js";
import { portal } from "../embedding.js";
import { go } from "../navigation.js";
import { t } from "../text/index.js";
import { ask, button, confirmed, copy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";

const LONGEST_NAME = 40;

export async function profileScreen() {
  if (portal) throw new Problem({ code: "forbidden", status: 403 });
  const { name } = await api.me();
  const words = t.profile;
  const key = h(
    "textarea.key",
    { readonly: true, rows: 2, "aria-label": words.yourKey },
    spellKey(guest().key),
  );

  return page(
    words.title,
    h(
      "section.panel",
      ask(words.name, words.save, { value: name, maxlength: LONGEST_NAME }, rename),
    ),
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
      ask(words.haveKey, words.recover, { autocapitalize: "characters" }, recover),
    ),
    button(".quiet", null, words.erase.title, erase),
  );
}

async function rename(name) {
  rememberName((await api.rename(name)).name);
  go("/");
}

async function recover(typed) {
  const key = readKey(typed);
  if (!key) throw new Problem({ code: "bad_key" });
  if (!(await confirmed(t.profile.swap))) return;
  await signIn(key);
  go("/");
}

async function erase() {
  if (!(await confirmed(t.profile.erase))) return;
  await api.eraseMe();
  forgetGuest();
  go("/");
}
