/** Events in words: for screen readers during play, and as the replay's captions. */

import { t } from "../text/index.js";
import { cardInASentence, cardName } from "./cards.js";
import { isolated, nameOf } from "./players.js";

/** A function from a seat to what a sentence calls it. */
export const namer = (table, names) => (seat) =>
  isolated(nameOf({ ...table.seats[seat], seat, name: names[seat] }));

/** `table` is as the event left it. Null for an event that is not worth a sentence. */
export function narrate({ type, data }, table, name) {
  const card = data.card && cardInASentence(data.card);
  switch (type) {
    case "dealt":
      return t.events.dealt(data.round);
    case "drew":
      return (data.pile === "stock" ? t.events.drew : t.events.took)(name(data.seat), card);
    case "discarded":
      return t.events.discarded(name(data.seat), card);
    case "reshuffled":
      return t.events.reshuffled;
    case "rami":
      return t.events.rami(name(data.seat), data.runs.flat().map(cardName).join(", "));
    case "hinted":
      return t.events.hinted(name(data.seat));
    case "timed_out":
      return t.events.timedOut(name(data.seat));
    case "forfeited":
      return t.isOut[table.seats[data.seat].out](name(data.seat));
    case "stalemate":
      return t.events.stalemate;
    case "ended":
      return data.winner === null ? t.nobodyWins : t.wins(name(data.winner));
    default:
      return null;
  }
}
