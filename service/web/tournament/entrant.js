/** What a player sees between two tables. `play/calls.js` takes them to the next. */

import * as games from "../api/routes.js";
import * as api from "../api/tournaments.js";
import { reviewLink } from "../coach/ways-in.js";
import { go } from "../navigation.js";
import { t } from "../text/index.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { fill, h, repaint } from "../ui/dom.js";
import { chameleon } from "../ui/icons.js";
import { isolated } from "../ui/players.js";
import { aloud } from "../ui/voice.js";
import { medals, notesOn, outcomeOf } from "./places.js";
import { entrants, podium, standings } from "./standings.js";

/** `learn` takes the tournament that a change answers with. */
export function createEntrantView({ id }, me, learn) {
  const words = t.tournament;
  const line = h(".steps", { "aria-live": "polite" });
  const [lastGame, people, controls] = [".outcome", ".steps", ".buttons"].map((part) => h(part));
  const mascot = chameleon();
  const element = h(".steps", h("section.panel.centred", mascot, line, lastGame), people, controls);
  let lastGameId = null;

  const join = async () => learn(await api.enter(id));

  async function leave() {
    if (!(await confirmed({ ...words.leave, icons: ["home", "cup"] }))) return;
    await api.leave(id);
    go("/");
  }

  /** A child whose tablet slept learns of it here. One who played can see their moves again. */
  async function showLastGame(tournament) {
    const gameId = await lastGameIn(tournament, me);
    if (!gameId || gameId === lastGameId) return;
    const game = await games.game((lastGameId = gameId));
    if (gameId !== lastGameId) return;
    const outcome = outcomeOf(game, tournament, me.id);
    const said = h("p", words.outcomes[outcome]);
    fill(lastGame, game.round ? [said, reviewLink(game)] : aloud(said));
  }

  function show(tournament) {
    const { round, round_count, result, class_id } = tournament;
    const mine = tournament.standings.find(({ player_id }) => player_id === me.id);
    const isIn = Boolean(!result && mine && !mine.left);
    const isOpen = !result && !(round && round === round_count);
    const mayJoin = isOpen && !isIn && Boolean(mine || (class_id && !me.staff));
    const hasPodium = medals(tournament).length > 0;
    mascot.hidden = hasPodium;
    const present = situation(tournament, mine);
    const reasons = result && mine ? notesOn(mine, tournament) : [];
    const why = reasons.map((note) => words.yourNotes[note]).filter(Boolean);
    repaint(line, [present, why, mayJoin], () => [
      aloud(h("h2", present)),
      why.map((sentence) => aloud(h("p", sentence))),
      mayJoin && aloud(button(".primary.big", "cup", words.join, join)),
    ]);
    repaint(people, [round, result, tournament.standings], () => [
      hasPodium && podium(tournament),
      round ? standings(tournament, { myId: me.id }) : !result && entrants(tournament),
    ]);
    repaint(controls, isIn, () => isIn && button(".quiet", "home", words.leave.action, leave));
    showLastGame(tournament).catch(console.warn);
  }

  return { element, show };
}

/** A pause or an early finish drops the open round, whose games are then in no pairing. */
async function lastGameIn({ id, pairings, paused, result }, me) {
  if (paused || result) {
    const [latest] = (await games.games({ player_id: "me", limit: 1 })).items;
    if (latest?.tournament_id === id) return latest.id;
  }
  const own = ({ player_ids, points }) => points && player_ids.includes(me.id);
  return pairings.findLast(own)?.game_id;
}

function situation(tournament, mine) {
  const { result, round, round_count, paused } = tournament;
  const words = t.tournament;
  if (result && !(mine && medals(tournament).length)) {
    return words.endings[result.reason] ?? words.endings.completed;
  }
  if (!mine) return words.youAreNotIn;
  if (result)
    return result.winner_id === mine.player_id ? words.youWin : words.youFinish(mine.rank);
  if (mine.left) return words.youLeft;
  if (mine.resting) return words.youRest;
  if (paused) return words.youWait;
  if (!round) return words.youAreIn(isolated(mine.name));
  return round === round_count ? words.lastGames : words.nextTable;
}
