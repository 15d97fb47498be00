/** `rami-client`. What it offers is described in `index.d.ts`. */

import { Client } from "./client.js";
import { Follower } from "./follower.js";
import { ofGame } from "./paths.js";
import { READY_CHECK } from "./ready.js";
import { signIn } from "./sign-in.js";
import { Tables } from "./tables.js";
import { Transport } from "./transport.js";
import { loopOver } from "./wakeup.js";

export { Problem } from "./problem.js";

export async function connect(address, options = {}) {
  const transport = new Transport(address, options);
  const { session, player, recoverySecret } = await signIn(transport, options);
  const client = new Client(transport, () => session);
  const tables = new Tables(client, { saysReady: options.ready !== "ask" });
  const sit = async (path, body) => tables.of(await client.post(path, body));

  return {
    player,
    recoverySecret,
    get token() {
      return session.token;
    },
    createGame: (setup) =>
      sit("games", { ...setup, options: { ...READY_CHECK, ...setup?.options } }),
    join: (code) => sit(`invites/${encodeURIComponent(code)}/join`, READY_CHECK),
    joinPublic: (id) => sit(ofGame(id, "/join"), READY_CHECK),
    quickPlay: (wish) => sit("quick-play", { ...READY_CHECK, ...wish }),
    open: async (id) => tables.of(await client.get(ofGame(id))),
    tables: () => loopOver((give, signal) => tables.watch(give, signal)),
    events: (id) =>
      loopOver((give, signal) => {
        const onBatch = (events) => events.forEach(give);
        return new Follower(client, id, { signal, onBatch }).run();
      }),
    request: (method, path, options) => client.request(method, path, options),
    now: () => transport.now(),
    close: () => transport.close(),
  };
}
