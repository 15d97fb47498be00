/**
 * Reading Server-Sent Events. `EventSource` is not in Node 20, cannot send a token, and hides both
 * the heartbeats and the status of a refusal.
 */

/** Calls `onMessage({name, data})` for each whole message, until the `body` ends. */
export async function readMessages(body, onMessage, onBytes) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  for (let rest = ""; ;) {
    const { done, value } = await reader.read();
    if (done) return;
    onBytes();
    const blocks = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      // Rami puts a message's data on one line. A heartbeat has none.
      const [name = "message", data] = [field(block, "event: "), field(block, "data: ")];
      if (data) onMessage({ name, data });
    }
  }
}

function field(block, label) {
  const line = block.split("\n").find((line) => line.startsWith(label));
  return line?.slice(label.length);
}
