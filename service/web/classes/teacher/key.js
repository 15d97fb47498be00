/** The teacher's key. Until it is kept elsewhere, clearing the browser would lose the class. */

import { spellKey } from "../../api/recovery-key.js";
import { guest } from "../../api/session.js";
import { recall, remember } from "../../storage.js";
import { t } from "../../text/index.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";

export const isKeyKept = () => recall("keptKey") === guest().key;
export const noteKeyAsKept = () => remember("keptKey", guest().key);

/** The key stays folded away, since this screen may be on the projector. */
export function keyPanel(onKept = () => {}) {
  const words = t.classes.key;
  const key = spellKey(guest().key);

  function kept() {
    noteKeyAsKept();
    onKept();
  }

  function save() {
    const text = `\ufeff${words.yours}\r\n\r\n${key}\r\n\r\n${words.howToUse}\r\n`;
    saveFile(words.file, new Blob([text], { type: "text/plain" }));
    kept();
  }

  return h(
    "section.panel",
    h("h2", words.title),
    h("p", words.why),
    button(".primary", "download", words.save, save),
    h(
      "details",
      h("summary", words.byHand),
      h(".stacked", h("p.key", key), button("", "tick", words.written, kept)),
    ),
  );
}
