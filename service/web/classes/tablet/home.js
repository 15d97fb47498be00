/** A pupil's home. The teacher has made the choices, so there are only things to do. */

import * as api from "../../api/routes.js";
import * as tournaments from "../../api/tournaments.js";
import { go, goToGame } from "../../navigation.js";
import { waysBack } from "../../play/ways-back.js";
import { choices } from "../../game/setup.js";
import { t } from "../../text/index.js";
import { button, link, roundButton } from "../../ui/controls.js";
import { h, repaint } from "../../ui/dom.js";
import { heading, nameTheTab } from "../../ui/page.js";
import { isolated } from "../../ui/players.js";
import { showRules } from "../../ui/rules.js";
import { aloud, voiceSwitch } from "../../ui/voice.js";
import { poll } from "../../waiting.js";
import { pictureOf } from "../pupils.js";
import { readTheClass } from "./api.js";
import { playForTheClass } from "./class-game.js";
import { wideNextChildButton } from "./next-child.js";
import { pupil } from "./state.js";

const REFRESH_MS = 3000;

export async function pupilsHomeScreen({ signal }) {
  const words = t.classes.tablet;
  const [hello, invitation] = [heading(), h(".unfinished")];

  async function look() {
    const [me, contests] = await Promise.all([api.me(), tournaments.mine()]);
    const open = contests.find((each) => isOpenTo(me, each));
    repaint(hello, me.name, () => words.hello(isolated(me.name)));
    repaint(invitation, open?.id ?? null, () => open && wayIn(open));
    return [me, contests];
  }

  async function withAClassmate() {
    await readTheClass();
    goToGame(await api.quickPlay(choices().level, 2));
  }

  const [me, contests] = await look();
  const unfinished = await waysBack(me, contests, signal);
  poll(REFRESH_MS, signal, look);
  nameTheTab(null);
  return h(
    ".page.pupil-home",
    h(
      "header.top-bar",
      wideNextChildButton(),
      voiceSwitch(),
      roundButton("help", t.rules.title, showRules),
    ),
    h(".greeting", pictureOf(pupil()), aloud(hello)),
    h(
      "section.panel",
      invitation,
      unfinished,
      button(".primary.big", "play", t.play, playForTheClass),
      h(
        ".buttons",
        button(".tile", "friends", words.classmates, withAClassmate),
        link(".tile", "sprout", t.coach.progress, "/progress"),
      ),
    ),
    link(".quiet", "cards", t.myGames.title, "/games"),
  );
}

/** Nobody joins during the last round. */
const isOpenTo = (me, { class_id, result, round, round_count, standings }) =>
  class_id &&
  !result &&
  !(round && round === round_count) &&
  !standings.some(({ player_id, left }) => player_id === me.id && !left);

function wayIn({ id }) {
  async function join() {
    await tournaments.enter(id);
    go(`/tournament/${id}`);
  }

  return aloud(button(".resume.big", "cup", t.classes.tablet.joinTournament, join));
}
