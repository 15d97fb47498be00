/** How pupils are pictured and put in order, for the teacher and on the tablets alike. */

import { language } from "../text/index.js";
import { h } from "../ui/dom.js";

const { compare } = new Intl.Collator(language, { numeric: true });

export const byName = (named) => [...named].sort((a, b) => compare(a.name, b.name));

export const pictureOf = ({ picture }) => h("span.picture", { "aria-hidden": true }, picture);

export const pictureAndName = (pupil) => [pictureOf(pupil), h("bdi.name", pupil.name)];
