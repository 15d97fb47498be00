/**
 * A round's result, laid over the table until it has been in view for long enough. It gives way
 * the moment that the child's clock runs, and the Chameleon's bubble then keeps the news.
 */

import { t } from "../text/index.js";
import { celebration } from "../ui/celebration.js";
import { button } from "../ui/controls.js";
import { roundTitle, unseenRound } from "./news.js";
import { whileInView } from "./pace.js";

/** With the deal that follows, it fits in the pause that the page's games ask for. */
const RESULT_MS = 4500;

export function createRoundResult({ mine, name, memory, pace, signal, onChange }) {
  let shown = null;

  function dismiss({ round }) {
    memory.note({ seenRound: round });
    onChange();
  }

  async function timeIt(round) {
    const isOver = () => signal.aborted || shown !== round || pace.clockIsRunning();
    if (await whileInView(RESULT_MS, isOver)) dismiss(round);
    else if (!signal.aborted) onChange();
  }

  /** Answers the round whose result should cover the table, if any. */
  function update(table) {
    const before = shown;
    shown = pace.clockIsRunning() ? null : unseenRound(table, mine, memory.notes().seenRound);
    if (shown && shown !== before) timeIt(shown);
    return shown;
  }

  function panel(table, names) {
    const round = shown;
    return celebration({
      table: { ...table, rami: round.rami },
      names,
      title: roundTitle(round, mine, name),
      buttons: button(".primary", "next", t.nextRound, () => dismiss(round)),
    });
  }

  pace.waitWhile(() => Boolean(shown) && !signal.aborted);
  return { update, panel };
}
