/** What a class's tablet remembers: its pairing, and the child who has it. */

import { portal } from "../../embedding.js";
import { handOver } from "../../handover.js";
import { recall } from "../../storage.js";

/** `{classId, token}`, or null on any other device. A portal's frame is never a class's tablet. */
export const tablet = () => (portal ? null : recall("tablet"));

/** `{id, name, picture, token}`, or null while the tablet waits for a child. */
export const pupil = () => tablet() && recall("pupil");

/** A guest who had this browser before it was paired is set aside, and is back once it is not. */
const SET_ASIDE = ["guest"];
export const THE_TABLETS_OWN = ["tablet", ...SET_ASIDE];

export const nextChild = () => handOver({ keeping: THE_TABLETS_OWN });

export const unpair = () => handOver({ keeping: SET_ASIDE, path: "/pair" });
