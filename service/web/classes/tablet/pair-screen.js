/** What a tablet shows once it is out of its class. */

import { go } from "../../navigation.js";
import { t } from "../../text/index.js";
import { ask } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { chameleon } from "../../ui/icons.js";
import { codeIn } from "../../ui/invitation.js";
import { page } from "../../ui/page.js";
import { aloud } from "../../ui/voice.js";
import { useClassCode } from "../codes.js";

export function pairScreen() {
  const words = t.classes.tablet;
  const useCode = async (typed) => go(await useClassCode(codeIn(typed)));
  return page(
    t.classes.tablets.pair,
    h("section.panel.centred", chameleon(), aloud(h("p", words.unpaired))),
    h("section.panel", ask(words.code, t.join, { autocapitalize: "characters" }, useCode)),
  );
}
