/** The first screen. One tap on Play starts a game; everything else is optional. */

import * as api from "../api/routes.js";
import { portal } from "../embedding.js";
import { DIFFICULTIES, LEVELS } from "../game/levels.js";
import { choices, choose, withBots, withFriends } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { t } from "../text/index.js";
import { colouredCard, runsView } from "../ui/cards.js";
import { ask, button, choice, link, roundButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { chameleon, icon } from "../ui/icons.js";
import { heading } from "../ui/page.js";
import { avatar } from "../ui/players.js";
import { showRules } from "../ui/rules.js";

export async function homeScreen() {
  const [me, playing] = await Promise.all([
    api.me(),
    api.games({ player_id: "me", status: "playing" }),
  ]);
  const unfinished = playing.items.find(({ you, seats }) => you && !seats[you.seat].out);
  const create = (setup) => async () => goToGame(await api.createGame(setup()));
  const options = h(".stacked", moreOptions());
  document.title = "Rami";

  return h(
    ".page.home",
    h("header.top-bar", nameTag(me), roundButton("help", t.rules.title, showRules)),
    h(".hero", chameleon(), logo(), h("p", t.tagline)),
    h(
      "section.panel.setup",
      unfinished && link(".resume", "again", t.resume, `/game/${unfinished.id}`),
      levelChoice(() => fill(options, moreOptions())),
      setting("difficulty", DIFFICULTIES, (difficulty) => t.difficulties[difficulty]),
      button(".primary.big", "play", t.play, create(withBots)),
      h("details", h("summary", t.moreOptions), options),
    ),
    h(
      "section.panel.together",
      h(
        ".buttons",
        button(".tile", "friends", t.inviteFriends, create(withFriends)),
        link(".tile", "globe", t.tables.title, "/tables"),
      ),
      ask(t.haveCode, t.join, { maxlength: 20, autocapitalize: "characters" }, async (code) =>
        goToGame(await api.joinByCode(code)),
      ),
    ),
    h(
      "nav.buttons",
      link(".quiet", "cards", t.myGames.title, "/games"),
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
  const { maxPlayers } = LEVELS[choices().level];
  return [
    setting(
      "players",
      [2, 3, 4].filter((players) => players <= maxPlayers),
    ),
    setting("points", [1, 3, 5]),
    setting("seconds", [30, 60, 120, 0], t.seconds),
    setting("declare", ["auto", "manual"], (declare) => t.declare[declare]),
    setting("turnOver", ["keep_order", "shuffle"], (turnOver) => t.turnOver[turnOver]),
  ];
}
