/** What the Chameleon says during play: in its bubble, to a screen reader, and aloud. */

import { groupsOf } from "../game/runs.js";
import { t } from "../text/index.js";
import { cardInASentence, cardName } from "../ui/cards.js";
import { h, repaint } from "../ui/dom.js";
import { narrate } from "../ui/narration.js";
import { announce } from "../ui/notices.js";
import { aloud, say } from "../ui/voice.js";

/** Events that the bubble tells of, until someone next plays. */
const NEWS = ["reshuffled", "timed_out", "forfeited", "stalemate"];
/** The rules put a seat out at its third timeout in a row. */
const LAST_CHANCE = 2;

/** `mine` is the player's seat, if they have one. `name(seat)` is what a sentence calls a seat. */
export function createCommentary(mine, name) {
  const element = h("p.speech", { role: "status" });
  let news = null;
  let round = null;

  function hear(event, table) {
    const { type, data } = event;
    const sentence = narrate(event, table, name);
    const aboutMe = mine !== undefined && data.seat === mine;
    const drewInTime = type === "drew" && !table.turn.expired;
    const discardedInTime = type === "discarded" && !table.seats[data.seat].timeouts;
    if (drewInTime || discardedInTime) news = null;

    // The player's own timeouts and forfeit are told by `standing`, which outlasts a reload.
    if (NEWS.includes(type)) news = aboutMe ? null : event;
    else if (sentence) announce(sentence);

    if (drewInTime && aboutMe) say(t.youTake(cardInASentence(data.card)));
    if (type === "discarded" && !aboutMe) say(sentence);
  }

  /** What became of the player while they were not looking. */
  function standing({ seats, turn }) {
    if (mine === undefined) return null;
    const { out, timeouts, playedFor } = seats[mine];
    if (out) return t.youAreOut[out];
    if (turn?.seat === mine && turn.expired) return t.timeIsUp;
    if (!timeouts || (turn?.seat === mine && turn.drawn)) return null;
    const played = t.playedForYou(cardInASentence(playedFor));
    return timeouts >= LAST_CHANCE ? `${played} ${t.lastChance}` : played;
  }

  /** `canMove` is false while the table is catching up, when it would be wrong to ask for a move. */
  function prompt({ turn }, { canMove, advice }) {
    if (turn && turn.seat !== mine) return turn.expired ? null : t.turnOf(name(turn.seat));
    if (!turn || !canMove) return null;
    return advice ?? (turn.drawn ? t.yourDiscard : t.yourDraw);
  }

  function paint(table, moves) {
    const hand = table.seats[mine]?.hand;
    if (table.round !== round && hand?.length && table.turn) say(handAloud(hand));
    round = table.round;

    const note = moves.advice ? null : (standing(table) ?? (news && narrate(news, table, name)));
    const words = prompt(table, moves);
    const voiced = table.turn?.seat === mine ? aloud : (line) => line;
    repaint(element, [note, words], () => [
      note && aloud(h("span.note", note, " ")),
      words ? voiced(h("span", words)) : !note && "…",
    ]);
  }

  return { element, hear, paint };
}

const handAloud = (hand) => t.yourCards(groupsOf(hand).flat().map(cardName));
