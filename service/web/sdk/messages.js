/**
 * Reading Server-Sent Events. `EventSource` is not in Node 20, cannot send a token, and hides both
 * the heartbeats and the status of a refusal.
 */

/** Gives `{name, data}` for each whole message in the pieces of text that it is called with. */
export function createMessageParser() {
  let rest = "";
  return function* parse(text) {
    const blocks = (rest + text).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const block of blocks) {
      const lines = block.split(/\r?\n/);
      const field = (name) =>
        lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length).trim());
      const [[name = "message"], data] = [field("event:"), field("data:")];
      if (data.length) yield { name, data: data.join("\n") };
    }
  };
}
