/** The end of a game: who won and why, the word to the portal, and what to do next. */

import * as api from "../api/routes.js";
import { tokenRefused } from "../api/session.js";
import { classGameButton } from "../classes/tablet/class-game.js";
import { wideNextChildButton } from "../classes/tablet/next-child.js";
import { practiseAgainButton, reviewLink } from "../coach/ways-in.js";
import { hasLobby, portal } from "../embedding.js";
import { whoIsMissing } from "../game/before-the-deal.js";
import { canRedeal, dealsFollowFrom, entropyWasRecorded } from "../game/blind-deal.js";
import { go } from "../navigation.js";
import { t } from "../text/index.js";
import { outcomeLine } from "../tournament/outcome.js";
import { celebration } from "../ui/celebration.js";
import { link } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { explain } from "../ui/notices.js";
import { isolated, nameOf } from "../ui/players.js";
import { aloud } from "../ui/voice.js";
import { reportEnding } from "./host.js";
import { createRematchOffer } from "./rematch.js";

/** How long a tournament game's result stays, before the child is taken on. */
const RESULT_MS = 5000;

/** `before` is the game that a rematch follows, while that rematch has not been dealt. */
export function createEnding({ game, before, table, name, signal }) {
  const { result } = table;
  const seat = game.you?.seat ?? null;
  const dealt = table.round > 0;
  const standings = hasLobby && game.tournament_id && `/tournament/${game.tournament_id}`;
  const isStopped = game.tournament_id && result.reason === "cancelled";
  reportEnding(game);

  const played = dealt && game.you && !game.tournament_id;
  const anew =
    played && (classGameButton(game) ?? (game.practice && !portal && practiseAgainButton()));
  const rematch = played && !anew && createRematchOffer(game, signal);
  const again = anew ? aloud(anew, t.rematchAloud.ask) : rematch && rematch.element;
  const mainOffer = h(".main-offer", again);
  const afterwards = h(
    ".afterwards",
    game.tournament_id && outcomeLine(game, signal),
    dealt && game.you && reviewLink(game),
    standings
      ? link(".primary", "cup", t.tournament.standings, standings)
      : h(
          ".buttons",
          dealt && link("", "film", t.replay.watch, `/replay/${game.id}`),
          !dealt && before && link("", "back", t.back, `/game/${before.id}`),
          hasLobby && link("", "home", t.home, "/"),
          wideNextChildButton(),
        ),
  );
  // The result stays, but with no token none of those buttons can work.
  tokenRefused.then((problem) => {
    fill(mainOffer, aloud(h("p.refusal", { role: "alert" }, explain(problem))));
    fill(afterwards);
  });
  const buttons = [mainOffer, afterwards, dealVerdict(game, table)];
  if (standings) setTimeout(() => signal.aborted || go(standings, { replace: true }), RESULT_MS);

  function title() {
    if (game.tournament_id && !dealt) return t.tournament.notPlayed;
    if (isStopped) return t.tournament.stopped;
    if (!dealt) return game.rematch_of ? t.rematchOff : t.tableClosed;
    if (result.winner === null) return t.nobodyWins;
    return result.winner === seat ? t.youWin : t.wins(name(result.winner));
  }

  /** A game that ends on a forfeit says `forfeit` or `abandoned`. The forfeit itself says why. */
  function note() {
    const { reason } = result;
    if (game.tournament_id && (!dealt || isStopped)) return null;
    if (!dealt && table.someoneWasLate) return game.you ? t.endings.nobodyCame : t.waiting.tooLate;
    if (!dealt && reason === "abandoned") return t.endings.nobodyCame;
    // "The game was cancelled" would be heard as the one that was just won.
    if (!dealt && game.rematch_of) return game.you && before && whoSaidNo();
    if (reason !== "forfeit" && reason !== "abandoned") return t.endings[reason];
    const { out } = table.seats[table.lastOut];
    return table.lastOut === seat ? t.youAreOut[out] : t.isOut[out](name(table.lastOut));
  }

  const whoSaidNo = () =>
    whoIsMissing(game, table, before)
      .map(({ seat, why }) => t.waiting[why](isolated(nameOf(seat))))
      .join(" ");

  return {
    panel: (names) => celebration({ table, names, title: title(), note: note(), buttons }),
    update: (latest) => rematch && rematch.update(latest),
  };
}

/** Says nothing unless there is an answer: a check that could not be made is not a pass. */
function dealVerdict(game, table) {
  const element = h("p.verdict");
  const tell = (fair) => {
    element.classList.toggle("refusal", !fair);
    fill(element, fair ? [icon("tick"), t.deal.checked] : t.deal.notOurs);
  };
  const recorded = entropyWasRecorded(game, table);
  if (recorded === false) tell(false);
  if (recorded && canRedeal()) {
    const redeal = ({ seed }) => dealsFollowFrom(seed, game, table);
    api.exportOf(game.id).then(redeal).then(tell, console.warn);
  }
  return element;
}
