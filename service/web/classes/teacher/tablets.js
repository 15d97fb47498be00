/** Pairing the class's tablets, and cutting them off. */

import { serverNow } from "../../api/http.js";
import { t } from "../../text/index.js";
import { button } from "../../ui/controls.js";
import { confirmed, dialog } from "../../ui/dialogs.js";
import { fill, h, repaint } from "../../ui/dom.js";
import { qrCode, shownAddress, speltCode, unreachableNote } from "../../ui/invitation.js";
import { poll } from "../../waiting.js";
import * as api from "./api.js";

const CHECK_MS = 2000;
/** Time enough to type the code that is on the screen. */
const SPARE_MS = 120_000;

/** `look()` fetches the class, and has it shown. */
export function createTabletsPanel(id, signal, look) {
  const words = t.classes.tablets;
  const [title, tally, controls] = [h("h2"), h("p", { role: "status" }), h(".buttons")];

  async function showTheCode() {
    const ways = h(".ways-in");
    let renewAt = 0;

    async function renew() {
      if (serverNow() < renewAt) return;
      const { code, expires_at } = await api.newCode(id, "device");
      fill(ways, speltCode(code), await qrCode(code));
      renewAt = Date.parse(expires_at) - SPARE_MS;
    }

    await renew();
    if (signal.aborted) return;
    const open = new AbortController();
    poll(CHECK_MS, open.signal, renew);
    const how = unreachableNote() ?? h("p", words.how(shownAddress()));
    await dialog(words.pair, h(".stacked.pairing", how, ways, tally));
    open.abort();
  }

  async function cutOff() {
    if (!(await confirmed(words.cutOff))) return;
    await api.cutOffTablets(id);
    await look();
  }

  function show({ devices }) {
    for (const line of [title, tally]) repaint(line, devices, () => words.paired(devices));
    repaint(controls, devices > 0, () => [
      button(devices ? "" : ".primary", "tablet", words.pair, showTheCode),
      devices > 0 && button("", "close", words.cutOff.action, cutOff),
    ]);
  }

  return { element: h("section.panel", title, controls), show };
}
