/** What the Chameleon says during play: in its bubble, to a screen reader, and aloud. */

import { LEVELS } from "../game/levels.js";
import { groupsOf } from "../game/runs.js";
import { t } from "../text/index.js";
import { cardInASentence, cardName } from "../ui/cards.js";
import { h, repaint } from "../ui/dom.js";
import { narrate } from "../ui/narration.js";
import { announce } from "../ui/notices.js";
import { CHATTER } from "../ui/speech.js";
import { aloud, aloudAsNews, say, unsay } from "../ui/voice.js";

/** Events that a screen reader hears of from the bubble. */
const IN_THE_BUBBLE = ["reshuffled", "timed_out", "forfeited"];

/** `mine` is the player's seat, if they have one. `name(seat)` is what a sentence calls a seat. */
export function createCommentary(mine, name) {
  const element = h("p.speech", { role: "status" });
  let round = null;
  /** What the voice was given about the cards, which it may not have come to yet. */
  let described = [];

  function hear(event, table) {
    const { type, data } = event;
    const sentence = narrate(event, table, name);
    if (sentence && !IN_THE_BUBBLE.includes(type)) announce(sentence);
    if (type !== "drew" && type !== "discarded") return;

    const card = cardInASentence(data.card);
    if (data.seat !== mine) {
      if (type === "discarded") say(sentence, CHATTER);
    } else if (type === "drew") {
      if (!table.turn.expired) say(t.youTake(card));
    } else if (!table.seats[mine].timeouts) say(t.youDiscard(card));
  }

  /** `canMove` is false while the table is catching up, when it would be wrong to ask for a move. */
  function prompt({ turn }, { canMove, advice }) {
    // It goes unsaid, since the discard that ends the turn is said.
    if (turn && turn.seat !== mine) return !turn.expired && t.turnOf(name(turn.seat));
    if (!turn || !canMove) return null;
    if (advice === t.callNow) return aloud(h("span", advice), `${advice} ${t.ramiAloud}`);
    return aloud(h("span", advice ?? (turn.drawn ? t.yourDiscard : t.yourDraw)));
  }

  /** Once a round. Speech is slower than play, so a card that has moved since is left out. */
  function describe(table, { heldBack }) {
    const isDealtIn = table.turn && table.seats[mine]?.hand.length;
    const facts = isDealtIn ? cardsInWords(table, mine) : [];
    described.filter((words) => !facts.includes(words)).forEach(unsay);
    described = described.filter((words) => facts.includes(words));
    if (!isDealtIn || table.round === round) return;
    const goal = !round && t.goal(LEVELS[table.level].runs);
    round = table.round;
    // After a reload, the few seconds that are left to call Rami go on saying so.
    if (heldBack) return;
    described = facts;
    for (const words of [goal, ...facts]) say(words);
  }

  function paint(table, moves, news) {
    describe(table, moves);
    const note = (words) => h("span.note", words, " ");
    const lines = [
      ...news.map((words) => aloudAsNews(note(words))),
      moves.remark && aloud(note(moves.remark)),
      prompt(table, moves),
    ].filter(Boolean);
    const words = lines.map((line) => line.textContent ?? line);
    repaint(element, words, () => (lines.length ? lines : "…"));
  }

  /** For when a result covers the table. */
  function clear() {
    described.splice(0).forEach(unsay);
    repaint(element, [], () => "…");
  }

  return { element, hear, paint, clear };
}

function cardsInWords({ level, seats, discardPile }, mine) {
  const hand = t.yourCards(groupsOf(level, seats[mine].hand).flat().map(cardName));
  return discardPile.length ? [hand, t.faceUp(cardInASentence(discardPile.at(-1)))] : [hand];
}
