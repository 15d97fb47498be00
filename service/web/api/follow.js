/** Following one game, with no gap and no repeat. */

import { poll } from "../waiting.js";
import { Problem } from "./http.js";
import * as api from "./routes.js";
import { stayInTouch } from "./stream.js";

const WITHOUT_A_STREAM_MS = 1000;
/** A new name or an erasure is no event, so no stream tells of it. */
const NAMES_MS = 5000;

/**
 * Calls `onBatch(events, game)` for everything after the event `last`, until `signal` aborts.
 * Resolves when the game has ended. Rejects if access is lost for good, or with `version_conflict`
 * if the game has to be fetched afresh.
 */
export async function follow(id, { last, latestVersion, signal, onBatch }) {
  const playing = new AbortController();
  let etag = null;

  function deliver(events, game) {
    if (signal.aborted) return;
    // A look and the stream may both bring the same events.
    const unseen = events.filter(({ version }) => version > last.version);
    last = unseen.at(-1) ?? last;
    if (last.type === "ended") playing.abort();
    onBatch(unseen, game);
  }

  async function look() {
    const answer = await api.gameIfChanged(id, etag);
    if (!answer.game) return;
    const { game } = answer;
    const events = game.hash === last.hash ? [] : await eventsAfter(id, last);
    // Events that are newer than this view of the game come with the next.
    deliver(
      events.filter(({ version }) => version <= game.version),
      game,
    );
    if (last.version >= game.version) etag = answer.etag;
  }

  async function open() {
    await eventsAfter(id, last, { limit: 1 });
    const { url } = await api.streamTicket(id);
    const events = [];
    const listeners = {
      message: (event) => events.push(event),
      game: (game) => deliver(events.splice(0), game),
    };
    return { url: `${url}&include=game&after=${last.version}`, listeners };
  }

  poll(NAMES_MS, signal, look);
  if (last.type === "ended") return;
  signal.addEventListener("abort", () => playing.abort());
  const isBehind = () => latestVersion() > last.version;
  await stayInTouch({ signal: playing.signal, open, look, lookMs: WITHOUT_A_STREAM_MS, isBehind });
}

/** After a failover or a restore, the server's log may no longer hold what we have seen. */
async function eventsAfter(id, { version, hash }, query) {
  const [known, ...newer] = (await api.events(id, { ...query, after: version - 1 })).items;
  if (known?.hash !== hash) throw new Problem({ code: "version_conflict", status: 409 });
  return newer;
}
