/** Following a game over its stream, through lost connections. */

import { EventSourceParserStream } from "eventsource-parser/stream";
import { type Api, backOff, isPassing, type Schemas } from "./connect.js";

export type Batch = { events: Schemas["Event"][]; game: Schemas["Game"] };

/** Two heartbeats missed, and some slack. */
const LONGEST_SILENCE_MS = 40_000;

/** Every event in order, in batches, each with the game after it. Ends with the game. */
export async function* follow(api: Api, game_id: string): AsyncGenerator<Batch> {
  for (let after = 0, failures = 0; ; failures++) {
    const hangUp = new AbortController();
    const watchdog = setTimeout(() => hangUp.abort(), LONGEST_SILENCE_MS);
    const answer = await api
      .GET("/v1/games/{game_id}/stream", {
        params: { path: { game_id }, query: { after, include: "game" } },
        parseAs: "stream",
        signal: hangUp.signal,
        fetch: (request) => fetch(request), // With no time limit, and no retries but this loop's.
      })
      .catch(() => undefined);
    try {
      if (answer?.data) {
        for await (const batch of batches(answer.data, () => watchdog.refresh())) {
          yield batch;
          if (batch.game.status === "ended") return;
          [after, failures] = [batch.game.version, 0];
        }
      } else if (answer && [204, 409].includes(answer.response.status)) {
        after = 0; // The log is shorter than what we saw: the store was restored. Start over.
      } else if (answer && !isPassing(answer.response)) {
        throw new Error(answer.error?.detail);
      }
    } finally {
      clearTimeout(watchdog);
      hangUp.abort();
    }
    await backOff(failures, answer?.response);
  }
}

/** Ends when the connection does. A batch that was cut short is dropped, and comes again. */
async function* batches(body: ReadableStream, onSignOfLife: () => void): AsyncGenerator<Batch> {
  const parser = new EventSourceParserStream({ onComment: onSignOfLife });
  const messages = body.pipeThrough(new TextDecoderStream()).pipeThrough(parser).getReader();
  const events: Schemas["Event"][] = [];
  for (;;) {
    const message = (await messages.read().catch(() => undefined))?.value;
    if (!message) return;
    onSignOfLife();
    if (message.event === undefined) events.push(JSON.parse(message.data));
    if (message.event === "game") yield { events: events.splice(0), game: JSON.parse(message.data) };
  }
}
