/** An invite code, as letters to copy, as a link and as a QR code. */

import { portal } from "../embedding.js";
import lanAddress from "../lan.js";
import { t } from "../text/index.js";
import { colouredCard } from "./cards.js";
import { button, copy } from "./controls.js";
import { h } from "./dom.js";

const LOOPBACK = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** Where other devices find this page, which need not be where this one opened it. */
const address = new URL(lanAddress || location.href);

const urlOf = (code) => new URL(`#/join/${code}`, address).href;

/** As it is typed in a browser. */
export const shownAddress = () => `${address.host}${address.pathname}`.replace(/\/$/, "");

/** Says how to get an address that other devices can reach. Null if the page has one. */
export function unreachableNote() {
  if (portal || !LOOPBACK.test(address.hostname)) return null;
  const words = t.classes.unreachable;
  const advice =
    lanAddress === null ? [words.restart, " ", h("code", "rami serve --lan")] : words.noWifi;
  return h("p.caution", advice);
}

/** Takes a code, or a whole invitation that was pasted, even with a message around it. */
export const codeIn = (text) => text.match(/#\/join\/([\w-]+)/i)?.[1] ?? text;

export function speltCode(code) {
  const letters = [...code].map((letter, place) => colouredCard(letter, place));
  return h("p.invite-code", { role: "img", "aria-label": [...code].join(" ") }, letters);
}

/** A link opens this page as a guest, who cannot join a portal's players. So they get none. */
export function invitationLink(code) {
  if (portal) return null;
  const url = urlOf(code);
  const field = h("input", { readonly: true, value: url, "aria-label": t.waiting.link });
  // Closing the share sheet rejects, and is no failure.
  const share = () => (navigator.share ? navigator.share({ url }).catch(() => {}) : copy(field));
  return h(".ask", field, button("", "copy", navigator.share ? t.waiting.share : t.copy, share));
}

export async function qrCode(code) {
  if (portal) return null;
  // Fetched on demand, as only an organiser needs it.
  const { renderSVG } = await import("../vendor/uqr/uqr-0.1.3.js");
  const picture = encodeURIComponent(renderSVG(urlOf(code), { ecc: "M", border: 4 }));
  return h("img.qr", { src: `data:image/svg+xml,${picture}`, alt: t.tournament.qr });
}
