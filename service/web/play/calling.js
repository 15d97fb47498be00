/**
 * Calling Rami, at a table where the child has to spot it. The server takes the call and the
 * discard as one move, but the printed rules have the discard first. So a call waits for its
 * discard, and a winning discard waits a while for its call. No tap or reload undoes a call.
 */

import { isRami, winningDiscards } from "../game/runs.js";
import { whatIsMissing, whyKeep } from "../game/wrong-call.js";
import { t } from "../text/index.js";
import { whileInView } from "./pace.js";

const TIME_TO_CALL_MS = 8000;
/** A discard that is held back is sent this long before the turn would run out. */
const TIME_TO_SEND_MS = 2000;

/** `play(kind, card)` sends the move. `timeLeft()` is what remains of the turn, in milliseconds. */
export function createCalling({ memory, signal, play, timeLeft, onChange }) {
  let [level, seat, hasDrawn, isLate, moment] = [];
  let isWaiting = false;

  /** `{isCalling, heldBack, remark, spare}`, which last until the child's hand changes. */
  function state() {
    const { call } = memory.notes();
    return call?.moment === moment ? call : {};
  }

  function set(changes) {
    memory.note({ call: { ...changes, moment } });
    onChange();
    waitForTheCall();
  }

  function update(table, mine) {
    [level, seat] = [table.level, table.seats[mine]];
    hasDrawn = table.turn?.seat === mine && Boolean(table.turn.drawn);
    isLate = Boolean(table.turn?.expired);
    moment = [table.round, seat.lastDraw, seat.hand.length].join();
    waitForTheCall();
  }

  async function waitForTheCall() {
    if (isWaiting || !state().heldBack) return;
    isWaiting = true;
    const isOver = () => signal.aborted || !state().heldBack;
    const isDue = () => state().isCalling || timeLeft() < TIME_TO_SEND_MS;
    await whileInView(TIME_TO_CALL_MS, () => isOver() || isDue());
    if (!isOver()) await send(state().isCalling ? "rami" : "discard", state().heldBack);
    isWaiting = false;
  }

  /** A move that did not get through gives the card back. */
  async function send(kind, card) {
    if ((await play(kind, card)) === false) set({ isCalling: state().isCalling });
  }

  function onRami() {
    if (seat.out || (hasDrawn && isLate)) return;
    if (!hasDrawn) {
      const isWon = isRami(level, seat.hand);
      return set({ remark: isWon ? t.callNextTime : whatIsMissing(level, seat.hand, t) });
    }
    set({ ...state(), isCalling: true, remark: state().spare && state().remark });
  }

  function onDiscard(card) {
    const winning = winningDiscards(level, seat.hand);
    const [spare] = winning;
    const { isCalling } = state();
    if (winning.includes(card)) return isCalling ? send("rami", card) : set({ heldBack: card });
    if (!isCalling) return send("discard", card);
    if (spare) return set({ isCalling, spare, remark: whyKeep(seat.hand, card, spare, t) });
    set({ remark: `${whatIsMissing(level, seat.hand, t)} ${t.wrongCall.discard}` });
  }

  return { update, state, onRami, onDiscard };
}
