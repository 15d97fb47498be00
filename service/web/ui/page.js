/** The frame that screens share: a way home, a title, and the rules. */

import { hasLobby } from "../embedding.js";
import { t } from "../text/index.js";
import { roundButton, roundLink } from "./controls.js";
import { h } from "./dom.js";
import { showRules } from "./rules.js";

export const heading = (...content) => h("h1", { tabindex: -1 }, content);

export function topBar(title, ...tools) {
  return h(
    "header.top-bar",
    hasLobby && roundLink("home", t.home, "/"),
    title,
    tools,
    roundButton("help", t.rules.title, showRules),
  );
}

export function page(title, ...content) {
  document.title = `${title} · Rami`;
  return h(".page", topBar(heading(title)), content);
}
