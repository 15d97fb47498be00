/** Asking a guest's name, for friends who would not know them by their made-up one. */

import * as api from "../api/routes.js";
import { portal } from "../embedding.js";
import { recall, remember } from "../storage.js";
import { t } from "../text/index.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { explain } from "./notices.js";
import { isolated } from "./players.js";

const LONGEST_NAME = 40;

/** Only once, and only of a guest who has never chosen one. Answers whether it asked. */
export async function askANewcomersName({ unless } = {}) {
  if (portal || recall("nameWasAsked")) return false;
  const me = await api.me();
  if (!me.may.rename || me.name !== me.alias || (await unless?.(me))) return false;
  await askName(me);
  remember("nameWasAsked", true);
  return true;
}

/** A child who cannot write leaves the field empty, and keeps the name that they have. */
export async function askName(me, refusal) {
  const attributes = { maxlength: LONGEST_NAME, autocomplete: "off", spellcheck: "false" };
  const field = h("input", { ...attributes, placeholder: me.name, autofocus: true });
  await dialog(
    t.askName.title,
    refusal && h("p.refusal", explain(refusal)),
    h(".ask", h("label", h("span", t.profile.name), field)),
    h("p.aside", t.askName.orElse(isolated(me.name))),
    h("button.button.primary.big", icon("play"), t.askName.done),
  );
  const name = field.value.trim();
  try {
    if (name) await api.rename(name);
  } catch (problem) {
    if (problem.code !== "bad_name") throw problem;
    await askName(me, problem);
  }
}
