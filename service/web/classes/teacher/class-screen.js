/** One class, in parts. A new one leads from its list, through the key, to the lesson. */

import { Problem } from "../../api/http.js";
import { portal } from "../../embedding.js";
import { refresh } from "../../navigation.js";
import { t } from "../../text/index.js";
import { link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { readClass } from "./api.js";
import { gridPart } from "./grid.js";
import { isKeyKept, keyPanel } from "./key.js";
import { lessonPart } from "./lesson.js";
import { managePart } from "./manage.js";
import { pastePart } from "./paste.js";

const PARTS = new Map([
  ["lesson", lessonPart],
  ["progress", gridPart],
  ["manage", managePart],
  ["add", pastePart],
]);
const TABS = { lesson: "friends", progress: "chart", manage: "pencil" };

export async function classScreen({ id, part: wanted, signal, fail }) {
  if (portal) throw new Problem({ code: "forbidden", status: 403 });
  const schoolClass = await readClass(id);
  const usual = schoolClass.pupils.length ? "lesson" : "add";
  const part = PARTS.has(wanted) ? wanted : usual;
  const asksForKey = !isKeyKept() && ["lesson", "progress"].includes(part);
  const content = asksForKey ? keyPanel(refresh) : await PARTS.get(part)(schoolClass, signal, fail);
  return classPage(schoolClass, part, content);
}

export function classPage({ id, name }, part, ...content) {
  function tab([to, icon]) {
    const way = link("", icon, t.classes.parts[to], `/class/${id}/${to}`);
    if (to === part) way.setAttribute("aria-current", "page");
    return way;
  }

  const element = page(name, h("nav.buttons.tabs", Object.entries(TABS).map(tab)), content);
  element.classList.add("teacher");
  return element;
}
