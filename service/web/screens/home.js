/** The first screen. One tap on Play starts a game; everything else is optional. */

import { watchMe } from "../api/me.js";
import * as api from "../api/routes.js";
import { portal } from "../embedding.js";
import { DIFFICULTIES, LEVELS, tableSizes } from "../game/levels.js";
import { choices, choose, withBots, withFriends } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { colouredCard, runsView } from "../ui/cards.js";
import { ask, button, choice, link, roundButton } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { fill, h, repaint } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { heading } from "../ui/page.js";
import { avatar } from "../ui/players.js";
import { showRules } from "../ui/rules.js";
import { voiceSwitch } from "../ui/voice.js";

const CLOCKS = [30, 60, 120, 0];

export async function homeScreen({ signal }) {
  const [me, playing, waiting] = await Promise.all([
    api.me(),
    api.games({ player_id: "me", status: "playing" }),
    api.games({ player_id: "me", status: "waiting" }),
  ]);
  const tag = h(".me");
  const showMe = (player) => repaint(tag, player.name, () => nameTag(player));
  showMe(me);
  watchMe(signal, showMe);
  const unfinished = playing.items.find(({ you, seats }) => you && !seats[you.seat].out);
  const options = h(".stacked", moreOptions());
  document.title = "Rami";

  return h(
    ".page.home",
    h("header.top-bar", tag, voiceSwitch(), roundButton("help", t.rules.title, showRules)),
    h(".hero", chameleon(), logo(), h("p", t.tagline)),
    h(
      "section.panel.setup",
      unfinished && link(".resume", "again", t.resume, `/game/${unfinished.id}`),
      waiting.items.map(({ id }) => link(".resume", "friends", t.tableWaiting, `/game/${id}`)),
      levelChoice(() => fill(options, moreOptions())),
      setting("difficulty", DIFFICULTIES, (difficulty) => t.difficulties[difficulty]),
      button(".primary.big", "play", t.play, () => create(withBots())),
      h("details", h("summary", t.moreOptions), options),
    ),
    h(
      "section.panel.together",
      h(
        ".buttons",
        button(".tile", "friends", t.inviteFriends, inviteFriends),
        link(".tile", "globe", t.tables.title, "/tables"),
      ),
      ask(t.haveCode, t.join, { autocapitalize: "characters" }, enterCode),
    ),
    h(
      "nav.buttons",
      link(".quiet", "cards", t.myGames.title, "/games"),
      link(".quiet", "film", t.replay.title, "/replay"),
    ),
  );
}

const create = async (setup) => goToGame(await api.createGame(setup));

async function inviteFriends() {
  const size = (players) =>
    h(
      "button.button.primary.size",
      { value: players },
      h(
        "span.heads",
        { "aria-hidden": true },
        Array.from({ length: players }, () => icon("player")),
      ),
      players,
    );
  const players = await dialog(
    t.howMany,
    h("p", t.howManyNote),
    h(".buttons", tableSizes(choices().level).map(size)),
    setting("seconds", CLOCKS, t.seconds),
  );
  if (players) await create(withFriends(Number(players)));
}

/** Takes a code, or a whole invitation that was pasted, even with a message around it. */
async function enterCode(typed) {
  const code = typed.match(/#\/join\/([\w-]+)/i)?.[1] ?? typed;
  goToGame(await api.joinByCode(code));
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

const setting = (name, values, labelOf) =>
  choice(t.settings[name], values, {
    chosen: choices()[name],
    labelOf,
    onChoose: (value) => choose({ [name]: value }),
  });

function levelChoice(onChange) {
  const tile = (level) => [
    h("span.sample", { "aria-hidden": true }, runsView(LEVELS[level].example)),
    h("strong", t.level(level)),
    h("small", t.levelGoals[level]),
  ];
  const tiles = setting("level", [1, 2, 3], tile);
  tiles.classList.add("levels");
  tiles.addEventListener("change", onChange);
  return tiles;
}

function moreOptions() {
  return [
    setting("players", tableSizes(choices().level)),
    setting("points", [1, 2, 3, 5]),
    setting("robotSeconds", CLOCKS, t.seconds),
    setting("declare", ["auto", "manual"], (declare) => t.declare[declare]),
    setting("turnOver", ["keep_order", "shuffle"], (turnOver) => t.turnOver[turnOver]),
  ];
}
