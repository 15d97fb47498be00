/** The queue of what is still to be said. Lines keep their order, and the least important go first. */

/** What others do. It gives way to later chatter and to news, so the voice never falls behind. */
export const CHATTER = 0;
/** What the child should know now. It is dropped once they act, or it leaves the screen. */
export const PROMPT = 1;
/** A result or a warning. It is always said to the end. */
export const NEWS = 2;

/** Browsers sometimes lose a line's `end`, as when a tablet sleeps. No voice is slower than this. */
const longestFor = (words) => 3000 + 200 * words.length;

/** `utteranceOf(words)` makes what `synthesis` speaks. */
export function createSpeech(synthesis, utteranceOf) {
  /** The first is being said if it has an `utterance`. */
  let lines = [];
  /** A browser speaks only once the page has been tapped. Until then, lines wait. */
  let isAllowed = false;
  let watchdog = null;

  function sayNext() {
    const [line] = lines;
    if (!line || line.utterance) return;
    const utterance = (line.utterance = utteranceOf(line.words));
    const isCurrent = () => lines[0]?.utterance === utterance;
    const finish = () => {
      if (!isCurrent()) return;
      clearTimeout(watchdog);
      lines.shift();
      sayNext();
    };
    const watch = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => drop((each) => each === line), longestFor(line.words));
    };
    utterance.onstart = () => {
      isAllowed = true;
      if (isCurrent()) watch();
    };
    utterance.onend = finish;
    utterance.onerror = ({ error }) => {
      if (error !== "not-allowed") return finish();
      isAllowed = false;
      clearTimeout(watchdog);
    };
    if (isAllowed) watch();
    synthesis.speak(utterance);
  }

  function drop(isStale) {
    const [first] = lines;
    lines = lines.filter((line) => !isStale(line));
    if (first?.utterance && first !== lines[0]) synthesis.cancel();
    sayNext();
  }

  function add(words, importance) {
    if (lines.some((line) => line.words === words)) return;
    const givesWay = (line) => importance === NEWS || (importance === CHATTER && !line.utterance);
    lines.push({ words, importance });
    drop((line) => line.importance === CHATTER && line.words !== words && givesWay(line));
  }

  /** Call it during a tap. Safari has to be given something to say there and then. */
  function allow() {
    if (isAllowed) return;
    isAllowed = true;
    if (!lines.length) return synthesis.speak(utteranceOf(""));
    lines[0].utterance = null;
    synthesis.cancel();
    sayNext();
  }

  return { add, drop, allow };
}
