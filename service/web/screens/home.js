/** The first screen. One tap on Play starts a game; everything else is optional. */

import { watchMe } from "../api/me.js";
import * as api from "../api/routes.js";
import * as tournaments from "../api/tournaments.js";
import { practiceButton } from "../coach/ways-in.js";
import { portal } from "../embedding.js";
import { tableSizes } from "../game/levels.js";
import { choices, isChanged, withBots, withFriends } from "../game/setup.js";
import { go, goToGame } from "../navigation.js";
import { playRobots } from "../play/against-robots.js";
import { waysBack } from "../play/ways-back.js";
import { t } from "../text/index.js";
import { colouredCard } from "../ui/cards.js";
import { ask, button, link, roundButton } from "../ui/controls.js";
import { fill, h, repaint } from "../ui/dom.js";
import { askHowMany, CLOCKS } from "../ui/how-many.js";
import { chameleon, icon } from "../ui/icons.js";
import { codeIn } from "../ui/invitation.js";
import { heading, nameTheTab } from "../ui/page.js";
import { avatar } from "../ui/players.js";
import { showRules } from "../ui/rules.js";
import { difficultyChoice, levelChoice, setting } from "../ui/settings.js";
import { aloud, voiceSwitch } from "../ui/voice.js";
import { useCode } from "./join.js";

/** They start unfolded if any is changed, since the last child to use the device may have done it. */
const MORE_OPTIONS = ["players", "points", "robotSeconds", "coach", "declare", "turnOver"];

export async function homeScreen({ signal }) {
  const [me, contests] = await Promise.all([api.me(), tournaments.mine()]);
  const unfinished = await waysBack(me, contests, signal);
  const { may } = me;
  const create = async (setup) => goToGame(await api.createGame(setup, me));
  const options = h(".stacked", moreOptions());
  const tag = h(".me");
  const showMe = (player) => repaint(tag, player.name, () => nameTag(player));

  async function inviteFriends() {
    const players = await askHowMany();
    if (players) await create(withFriends(players));
  }

  showMe(me);
  watchMe(signal, showMe);
  nameTheTab(null);

  return h(
    ".page.home",
    h("header.top-bar", tag, voiceSwitch(), roundButton("help", t.rules.title, showRules)),
    h(".hero", chameleon(), logo(), aloud(h("p", t.tagline))),
    h(
      "section.panel.setup",
      unfinished,
      (may.create_games || may.quick_play) && levelChoice(() => fill(options, moreOptions())),
      may.create_games && [
        difficultyChoice(),
        aloud(
          button(".primary.big", "play", t.play, () => playRobots(withBots(), me)),
          t.howToStart,
        ),
        h(
          ".buttons",
          practiceButton(".coach", me),
          link(".coach", "sprout", t.coach.progress, "/progress"),
        ),
        h("details", { open: MORE_OPTIONS.some(isChanged) }, h("summary", t.moreOptions), options),
      ],
    ),
    h(
      "section.panel.together",
      h(
        ".buttons",
        may.create_games && button(".tile", "friends", t.inviteFriends, inviteFriends),
        (may.public_tables || may.quick_play) &&
          link(
            ".tile",
            "globe",
            may.public_tables ? t.tables.title : t.tables.quickPlay,
            "/tables",
          ),
      ),
      ask(t.haveCode, t.join, { autocapitalize: "characters" }, (typed) =>
        useCode(codeIn(typed), signal),
      ),
    ),
    h(
      "nav.buttons",
      link(".quiet", "cards", t.myGames.title, "/games"),
      !may.create_games && link(".quiet", "sprout", t.coach.progress, "/progress"),
      link(".quiet", "chart", t.stats.title, "/stats"),
      (may.create_tournaments || contests.length > 0) &&
        link(".quiet", "cup", t.tournament.many, "/tournaments"),
      !portal && link(".quiet", "tablet", t.classes.title, "/classes"),
      link(".quiet", "film", t.replay.title, "/replay"),
    ),
  );
}

/** A portal names its own players. */
function nameTag({ name }) {
  const tag = [avatar({ seat: 0, name }), h("bdi.name", name)];
  if (portal) return h("span.name-tag", tag);
  return h("a.name-tag", { href: "#/me", title: t.profile.title }, tag, icon("pencil"));
}

function logo() {
  const letters = [..."RAMI"].map((letter, place) => colouredCard(letter, [0, 2, 3, 5][place]));
  return heading(h("span.logo", { role: "img", "aria-label": "Rami" }, letters));
}

function moreOptions() {
  return [
    setting("players", tableSizes(choices().level)),
    setting("points", [1, 2, 3, 5]),
    setting("robotSeconds", CLOCKS, t.seconds),
    setting("coach", [false, true], (isOn) => (isOn ? t.coach.on : t.coach.off)),
    setting("declare", ["auto", "manual"], (declare) => t.declare[declare]),
    setting("turnOver", ["keep_order", "shuffle"], (turnOver) => t.turnOver[turnOver]),
  ];
}
