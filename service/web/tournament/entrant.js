/** What a player sees between two tables. `play/calls.js` takes them to the next. */

import { rename } from "../api/routes.js";
import * as api from "../api/tournaments.js";
import { portal } from "../embedding.js";
import { go } from "../navigation.js";
import { t } from "../text/index.js";
import { ask, button } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { h, repaint } from "../ui/dom.js";
import { chameleon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { isolated } from "../ui/players.js";
import { say } from "../ui/voice.js";
import { entrants, podium, standings } from "./standings.js";

export function createEntrantView({ id }, me) {
  const words = t.tournament;
  const line = h("h2", { "aria-live": "polite" });
  const [naming, people, controls] = [".steps", ".steps", ".buttons"].map((part) => h(part));
  const mascot = chameleon();
  const element = h(".steps", h("section.panel.centred", mascot, line), naming, people, controls);

  async function leave() {
    if (!(await confirmed(words.leave))) return;
    await api.leave(id);
    go("/");
  }

  // A child who came by the QR code has a made-up name, which their teacher would not know.
  const nameForm = () =>
    h(
      "section.panel",
      ask(t.profile.name, t.profile.save, { value: me.name }, async (name) => {
        toast(words.hello(isolated((await rename(name)).name)));
      }),
    );

  function show(tournament) {
    const { round, result } = tournament;
    const mine = tournament.standings.find(({ player_id }) => player_id === me.id);
    const isIn = !result && mine && !mine.left;
    // The podium has one of its own.
    mascot.hidden = Boolean(result?.winner_id);
    const present = situation(tournament, mine);
    repaint(line, present, () => {
      say(present);
      return present;
    });
    repaint(naming, isIn && !round, () => isIn && !round && !portal && nameForm());
    repaint(people, [round, result, tournament.standings], () => [
      result?.winner_id && podium(tournament),
      round ? standings(tournament, me.id) : !result && entrants(tournament),
    ]);
    repaint(controls, isIn, () => isIn && button(".quiet", null, words.leave.action, leave));
  }

  return { element, show };
}

function situation({ result, round, round_count }, mine) {
  const words = t.tournament;
  if (result && !result.winner_id) return words.endings[result.reason] ?? words.endings.completed;
  if (!mine || mine.left) return words.youLeft;
  if (result) return words.youFinish(mine.rank);
  if (!round) return words.youAreIn;
  return round === round_count ? words.lastGames : words.nextTable;
}
