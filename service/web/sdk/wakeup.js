/** What lets a `for await` loop sleep until a callback has something for it. */

export class Wakeup {
  #sleepers = [];

  next() {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  wake() {
    this.#sleepers.splice(0).forEach((resolve) => resolve());
  }
}

/** Loops over all that `produce(give, signal)` gives. Leaving the loop aborts the signal. */
export async function* loopOver(produce) {
  const [items, news, leaving] = [[], new Wakeup(), new AbortController()];
  let isOver = false;
  const producing = produce((item) => items.push(item) && news.wake(), leaving.signal);
  const end = () => (isOver = true) && news.wake();
  producing.then(end, end);
  try {
    while (items.length || !isOver) {
      if (items.length) yield items.shift();
      else await news.next();
    }
    await producing;
  } finally {
    leaving.abort();
  }
}
