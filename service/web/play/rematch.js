/** Playing again: asking for it, saying no, and seeing what the others have said. */

import { myTables, onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import { portal } from "../embedding.js";
import { offerOf } from "../game/before-the-deal.js";
import { hasPeople } from "../game/my-seats.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { button, roundButton } from "../ui/controls.js";
import { h, repaint } from "../ui/dom.js";
import { avatar, isolated, nameOf } from "../ui/players.js";
import { aloud } from "../ui/voice.js";
import { poll } from "../waiting.js";
import { sayReady } from "./ready.js";

/** A player's stream tells nothing of a table at which they have no seat. */
const UNSEATED_MS = 3000;

/** `update` takes each new state of the game that has ended. */
export function createRematchOffer(game, signal) {
  const element = h(".rematch", { "aria-live": "polite" });
  const state = { game, rematch: null, mayAsk: !portal, hasDeclined: false };

  function change(changes) {
    const offer = offerOf(Object.assign(state, changes));
    element.dataset.step = offer.step ?? "";
    repaint(element, [offer.step, offer.keen.map(nameOf)], () => offerView(offer, game, decline));
  }

  function learn(latest) {
    const isOlder = latest.version < state.rematch?.version;
    if (latest.rematch_of === game.id && !isOlder) change({ rematch: latest });
  }

  async function look() {
    const id = state.rematch?.id ?? state.game.rematch_id;
    const latest = id && (await api.gameIfSeen(id));
    if (latest) learn(latest);
    else if (id) change({ game: { ...game, rematch_id: id }, rematch: null });
  }

  async function decline() {
    await api.declineRematch(game.id);
    change({ hasDeclined: true });
    await look();
  }

  function update(latest) {
    if (!latest.rematch_id || state.game.rematch_id) return;
    change({ game: latest });
    if (!state.rematch) look().catch(console.warn);
  }

  // If the portal's policy cannot be read, the server is left to apply it.
  if (portal) {
    api.me().then(
      ({ may }) => change({ mayAsk: may.rematch }),
      () => change({ mayAsk: true }),
    );
  }
  change({});
  myTables().forEach(learn);
  onMyTables(learn, signal);
  if (!state.rematch) look().catch(console.warn);
  poll(
    UNSEATED_MS,
    signal,
    async () => state.rematch?.status === "waiting" && !state.rematch.you && look(),
  );
  return { element, update };
}

function offerView({ step, keen }, game, decline) {
  const yes = (label) => button(".primary.big", "again", label, () => acceptRematchOf(game));
  if (step === "ask") return aloud(yes(t.rematch), t.rematchAloud.ask);
  if (step === "join") return yes(t.joinRematch);
  if (step === "off") return aloud(h("p.aside", t.rematchOff));
  const names = keen.map((seat) => isolated(nameOf(seat)));
  return (
    step === "answer" && [
      keen.length > 0 && h("p.keen", keen.map(avatar), aloud(h("span", t.wantRematch(names)))),
      aloud(yes(t.joinRematch), t.rematchAloud.answer),
      roundButton("close", t.declineRematch, decline),
    ]
  );
}

async function acceptRematchOf(game) {
  // Between people there always is a ready check. Against robots, a portal's game may have none.
  const hasCheck = !portal || game.options.start === "when_ready" || hasPeople(game);
  goToGame(await sayReady(await api.rematch(game.id, hasCheck)));
}
