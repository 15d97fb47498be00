/** The frame that screens share: a way home, a title, the voice and the rules. */

import { nextChildButton } from "../classes/tablet/next-child.js";
import { hasLobby } from "../embedding.js";
import { t } from "../text/index.js";
import { roundButton, roundLink } from "./controls.js";
import { h } from "./dom.js";
import { showRules } from "./rules.js";
import { voiceSwitch } from "./voice.js";

const tab = { name: null, flag: null };

function paintTab(changes) {
  const { name, flag } = Object.assign(tab, changes);
  document.title = [flag || name, "Rami"].filter(Boolean).join(" · ");
}

export const nameTheTab = (name) => paintTab({ name });

/** Shown in place of the name, for a child who is in another tab. */
export const flagTheTab = (flag) => paintTab({ flag });

export const heading = (...content) => h("h1", { tabindex: -1 }, content);

export function topBar(title, ...tools) {
  return h(
    "header.top-bar",
    hasLobby && roundLink("home", t.home, "/"),
    nextChildButton(),
    title,
    voiceSwitch(),
    tools,
    roundButton("help", t.rules.title, showRules),
  );
}

export function page(title, ...content) {
  nameTheTab(title);
  return h(".page", topBar(heading(title)), content);
}
