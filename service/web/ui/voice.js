/**
 * The Chameleon's voice, for children who cannot read yet. It follows the screen: whatever is marked
 * with `aloud` is read as it appears, and a page with nothing marked has its heading read.
 */

import { recall, remember } from "../storage.js";
import { language, t } from "../text/index.js";
import { bestVoice, tagOf } from "./best-voice.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { createSpeech, NEWS, PROMPT } from "./speech.js";

const RATE = 0.95;

const synthesis = window.speechSynthesis;
const speech = createSpeech(synthesis, utteranceOf);
/** The importance of each line that was on the screen when we last looked. */
let onScreen = new Map();

const isOn = () => Boolean(synthesis && recall("voice"));

/** Has the element's text read, or `words` in its place. Answers the element. */
export function aloud(element, words = "") {
  element.dataset.say = words;
  return element;
}

/** The same for a result or a warning, which is said even if it has left the screen by then. */
export function aloudAsNews(element, words) {
  element.toggleAttribute("data-news", true);
  return aloud(element, words);
}

/** For words that are not on the screen. */
export function say(words, importance = PROMPT) {
  if (isOn() && words) speech.add(words, importance);
}

/** For words that are no longer true, if they are still to be said. */
export const unsay = (words) => speech.drop((line) => line.words === words);

/** For when the child acts: all but news is out of date. */
export const hush = () => speech.drop(({ importance }) => importance < NEWS);

/** Says what the child has just tapped. */
export function readOut(words) {
  hush();
  say(words);
}

function linesOnScreen() {
  const find = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => !each.closest("[inert], [hidden]"));
  const hasItsOwn = find("main [data-say]").length > 0;
  const lines = find(hasItsOwn ? "[data-say]" : "[data-say], .page h1").map((element) => [
    element.dataset.say || element.textContent.trim(),
    element.hasAttribute("data-news") ? NEWS : PROMPT,
  ]);
  return new Map(lines.filter(([words]) => words));
}

function readTheScreen() {
  const before = onScreen;
  onScreen = isOn() ? linesOnScreen() : new Map();
  speech.drop(({ words }) => before.get(words) === PROMPT && !onScreen.has(words));
  for (const [words, importance] of onScreen) if (!before.has(words)) say(words, importance);
}

/** Marks the server's own words, which are English and meant for an adult: they are never said. */
export const unspoken = (words) => `\u2066${words}\u2069`;

function utteranceOf(words) {
  const voice = bestVoice(synthesis.getVoices(), language, navigator.languages);
  // Names are wrapped in direction marks, which some voices stumble on. A voice that is not on the
  // device sends its words to its maker, so it is given no name.
  const spoken = words
    .replace(/\u2066.*\u2069/s, "")
    .replace(/\u2068(.*?)\u2069/gs, voice?.localService ? "$1" : t.voice.someone);
  const settings = voice ? { voice, lang: tagOf(voice) } : { lang: language };
  return Object.assign(new SpeechSynthesisUtterance(spoken), settings, { rate: RATE });
}

/** Drops the news too. */
export const silence = () => speech.drop(() => true);

export function switchVoice(on) {
  remember("voice", on);
  document.querySelectorAll(".voice-switch").forEach(paintSwitch);
  if (isOn()) speech.allow();
  else silence();
  readTheScreen();
}

/** The coach is for children who cannot read, so it speaks unless the voice was switched off. */
export function wakeVoice() {
  if (recall("voice") !== null) return;
  switchVoice(true);
  hush();
}

/** Null in a browser that cannot speak. */
export function voiceSwitch() {
  if (!synthesis) return null;
  const label = { "aria-label": t.voice.label, title: t.voice.label };
  const onclick = () => {
    switchVoice(!isOn());
    if (!onScreen.size) say(t.voice.hello);
  };
  return paintSwitch(h("button.round.voice-switch", { type: "button", ...label, onclick }));
}

function paintSwitch(control) {
  control.setAttribute("aria-pressed", isOn());
  return fill(control, icon(isOn() ? "voice" : "silence"));
}

new MutationObserver(readTheScreen).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-say", "inert", "hidden"],
});
addEventListener("click", ({ isTrusted }) => isTrusted && isOn() && speech.allow(), true);
// Some browsers would go on talking over the next page, or over this one once it has reloaded.
addEventListener("pagehide", () => speech.drop(() => true));
// Chrome loads its voices only once they have been asked for.
synthesis?.getVoices();
