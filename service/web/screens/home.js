/** The first screen. One tap on Play starts a game; everything else is optional. */

import { watchMe } from "../api/me.js";
import { onMyTables } from "../api/my-tables.js";
import * as api from "../api/routes.js";
import * as tournaments from "../api/tournaments.js";
import { practiceButton } from "../coach/ways-in.js";
import { portal } from "../embedding.js";
import { DIFFICULTIES, tableSizes } from "../game/levels.js";
import { choices, withBots, withFriends } from "../game/setup.js";
import { go, goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { colouredCard } from "../ui/cards.js";
import { ask, button, link, roundButton } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { fill, h, repaint } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { codeIn } from "../ui/invitation.js";
import { heading, nameTheTab } from "../ui/page.js";
import { avatar } from "../ui/players.js";
import { showRules } from "../ui/rules.js";
import { levelChoice, setting } from "../ui/settings.js";
import { voiceSwitch } from "../ui/voice.js";
import { useCode } from "./join.js";

const CLOCKS = [30, 60, 120, 0];

export async function homeScreen({ signal }) {
  const [me, games, contests] = await Promise.all([
    api.me(),
    api.myLiveGames(),
    tournaments.mine(),
  ]);
  const { may } = me;
  const create = async (setup) => goToGame(await api.createGame(setup, me));
  const options = h(".stacked", moreOptions());
  const tag = h(".me");
  const showMe = (player) => repaint(tag, player.name, () => nameTag(player));
  const unfinished = h(".unfinished");
  const tables = new Map(games.map((game) => [game.id, game]));
  const showUnfinished = () => repaint(unfinished, ...waysBack([...tables.values()], contests, me));

  showMe(me);
  watchMe(signal, showMe);
  showUnfinished();
  onMyTables((game) => {
    tables.set(game.id, game);
    showUnfinished();
  }, signal);
  nameTheTab(null);

  return h(
    ".page.home",
    h("header.top-bar", tag, voiceSwitch(), roundButton("help", t.rules.title, showRules)),
    h(".hero", chameleon(), logo(), h("p", t.tagline)),
    h(
      "section.panel.setup",
      unfinished,
      (may.create_games || may.quick_play) && levelChoice(() => fill(options, moreOptions())),
      may.create_games && [
        setting("difficulty", DIFFICULTIES, (difficulty) => t.difficulties[difficulty]),
        button(".primary.big", "play", t.play, () => create(withBots())),
        h(
          ".buttons",
          practiceButton(".coach", me),
          link(".coach", "sprout", t.coach.progress, "/progress"),
        ),
        h("details", h("summary", t.moreOptions), options),
      ],
    ),
    h(
      "section.panel.together",
      h(
        ".buttons",
        may.create_games && button(".tile", "friends", t.inviteFriends, () => askHowMany(create)),
        (may.public_tables || may.quick_play) &&
          link(
            ".tile",
            "globe",
            may.public_tables ? t.tables.title : t.tables.quickPlay,
            "/tables",
          ),
      ),
      ask(t.haveCode, t.join, { autocapitalize: "characters" }, async (typed) =>
        go(await useCode(codeIn(typed))),
      ),
    ),
    h(
      "nav.buttons",
      link(".quiet", "cards", t.myGames.title, "/games"),
      !may.create_games && link(".quiet", "sprout", t.coach.progress, "/progress"),
      link(".quiet", "chart", t.stats.title, "/stats"),
      (may.create_tournaments || contests.length > 0) &&
        link(".quiet", "cup", t.tournament.many, "/tournaments"),
      link(".quiet", "film", t.replay.title, "/replay"),
    ),
  );
}

/** Every seat that is being kept, the latest game in play, and any tournament still going. */
function waysBack(games, contests, me) {
  const isIn = ({ organiser_id, standings }) =>
    organiser_id === me.id || standings.some((row) => row.player_id === me.id && !row.left);
  const contest = contests.find((each) => !each.result && isIn(each));
  const playing = games.find(({ turn, you, seats }) => you && turn && !seats[you.seat].out);
  const waiting = games.filter(({ you, status }) => you && status === "waiting");
  const ways = [
    contest && ["cup", t.tournament.resume, `/tournament/${contest.id}`],
    playing && ["again", t.resume, `/game/${playing.id}`],
    ...waiting.map(({ id }) => ["friends", t.tableWaiting, `/game/${id}`]),
  ].filter(Boolean);
  return [ways, () => ways.map((way) => link(".resume", ...way))];
}

async function askHowMany(create) {
  const heads = (count) => Array.from({ length: count }, () => icon("player"));
  const size = (count) =>
    h("button.button.primary.size", { value: count }, h("span.heads", heads(count)), count);
  const players = await dialog(
    t.howMany,
    h("p", t.howManyNote),
    h(".buttons", tableSizes(choices().level).map(size)),
    setting("seconds", CLOCKS, t.seconds),
  );
  if (players) await create(withFriends(Number(players)));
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
