/** The class's pictures. A child who cannot read taps their own, and the tablet is theirs. */

import { actAs } from "../../api/session.js";
import { go } from "../../navigation.js";
import { forgetAllBut, remember } from "../../storage.js";
import { t } from "../../text/index.js";
import { action, button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { h, repaint } from "../../ui/dom.js";
import { chameleon } from "../../ui/icons.js";
import { heading, nameTheTab } from "../../ui/page.js";
import { aloud, voiceSwitch } from "../../ui/voice.js";
import { poll } from "../../waiting.js";
import { byName, pictureAndName } from "../pupils.js";
import { readTheClass, signInPupil } from "./api.js";
import { nextChild, THE_TABLETS_OWN, unpair } from "./state.js";

const REFRESH_MS = 5000;

export async function pickerScreen({ signal }) {
  const words = t.classes.tablet;
  const [pictures, className] = [h("ul.pictures"), h("summary")];

  async function look() {
    const { name, pupils } = await readTheClass();
    const faces = byName(pupils).map(({ id, name, picture }) => ({ id, name, picture }));
    repaint(className, name, () => name);
    repaint(pictures, faces, () => (faces.length ? faces.map(tile) : h("li.aside", words.nobody)));
  }

  const tile = (face) =>
    h("li", h("button.button.pupil", { onclick: action(() => pick(face)) }, pictureAndName(face)));

  async function pick(face) {
    const { token } = await signInPupil(face.id).catch((problem) => {
      if (problem.code === "not_found") problem.code = "pupil_gone";
      throw problem;
    });
    // Two children tapped at once, and the other's answer came first.
    if (signal.aborted) return;
    forgetAllBut(...THE_TABLETS_OWN, "sitting", "class", "voice");
    remember("pupil", { ...face, token });
    actAs(token, nextChild);
    go("/", { replace: true });
  }

  await look();
  poll(REFRESH_MS, signal, look);
  nameTheTab(words.who);
  const leave = async () => (await confirmed(words.unpair)) && unpair();
  return h(
    ".page.picker",
    h("header.top-bar", chameleon(), aloud(heading(words.who)), voiceSwitch()),
    pictures,
    h("details", className, h(".buttons", button(".quiet", null, words.unpair.title, leave))),
  );
}
