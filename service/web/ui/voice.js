/** The Chameleon's voice, for children who cannot read yet. It is the browser's own. */

import { recall, remember } from "../storage.js";
import { language, t } from "../text/index.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const RATE = 0.95;
/** With more lines than this to say, the voice would be describing a table that has moved on. */
const LONGEST_QUEUE = 4;

const synthesis = window.speechSynthesis;
const queued = new Set();
let paintSwitch = () => {};

const isOn = () => Boolean(synthesis && recall("voice"));

export function say(words) {
  if (!isOn() || !words) return;
  if (queued.size >= LONGEST_QUEUE) hush();
  const voice = bestVoice();
  // Names are wrapped in direction marks, which some voices stumble on. A voice that is not on the
  // device sends its words to its maker, so it is given no name.
  const spoken = words.replace(/\u2068(.*?)\u2069/gs, voice?.localService ? "$1" : t.voice.someone);
  const line = new SpeechSynthesisUtterance(spoken);
  Object.assign(line, { lang: voice?.lang ?? language, rate: RATE }, voice && { voice });
  line.onend = line.onerror = () => queued.delete(line);
  queued.add(line);
  synthesis.speak(line);
}

export function hush() {
  if (queued.size) synthesis.cancel();
  queued.clear();
}

/** The coach is for children who cannot read, so it speaks unless the voice was switched off. */
export function wakeVoice() {
  if (recall("voice") === null) switchVoiceOn();
}

export function switchVoiceOn() {
  remember("voice", true);
  paintSwitch();
  greetSafari();
}

/** One on the device if there is one. */
function bestVoice() {
  const merit = (voice) =>
    4 * voice.localService + 2 * voice.default + navigator.languages.includes(voice.lang);
  const voices = synthesis.getVoices().filter(({ lang }) => lang.startsWith(language));
  return voices.sort((a, b) => merit(b) - merit(a))[0];
}

/** Null in a browser that cannot speak. `presentLine()` is said when the voice is switched on. */
export function voiceSwitch(presentLine = () => t.voice.hello) {
  if (!synthesis) return null;
  const label = { "aria-label": t.voice.label, title: t.voice.label };
  const control = h("button.round", { type: "button", ...label, onclick: toggle });

  function paint() {
    control.setAttribute("aria-pressed", isOn());
    return fill(control, icon(isOn() ? "voice" : "silence"));
  }

  function toggle() {
    remember("voice", !isOn());
    hush();
    say(presentLine() || t.voice.hello);
    paint();
  }

  paintSwitch = paint;
  return paint();
}

/** Safari stays silent until the page has once spoken in answer to a tap. */
const greetSafari = () => isOn() && synthesis.speak(new SpeechSynthesisUtterance(""));
addEventListener("click", greetSafari, { once: true, capture: true });
