/** A teacher's classes, a new one, and the way back to them from another browser. */

import { Problem } from "../../api/http.js";
import { portal } from "../../embedding.js";
import { go } from "../../navigation.js";
import { keyForm } from "../../screens/profile.js";
import { t } from "../../text/index.js";
import { ask, link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { byName } from "../pupils.js";
import * as api from "./api.js";
import { noteKeyAsKept } from "./key.js";

export async function classesScreen() {
  // A portal makes its classes and names its pupils itself.
  if (portal) throw new Problem({ code: "forbidden", status: 403 });
  const words = t.classes;
  const classes = byName(await api.myClasses());
  const create = async (name) => go(`/class/${(await api.createClass(name)).id}`);
  const row = ({ id, name, pupils }) =>
    h(
      "li",
      h("span.who", h("bdi.name", name), h("small", words.pupils(pupils.length))),
      link(".primary", "next", words.open, `/class/${id}`),
    );

  function recovered() {
    noteKeyAsKept();
    go("/classes");
  }

  return page(
    words.title,
    classes.length > 0 && h("section.panel", h("ul.games", classes.map(row))),
    h(
      "section.panel",
      h("h2", words.newClass),
      h("p", words.intro),
      ask(words.name, words.create, { maxlength: 40, placeholder: words.example }, create),
    ),
    !classes.length &&
      h("section.panel", h("h2", words.key.lost), keyForm(words.key.yours, recovered)),
  );
}
