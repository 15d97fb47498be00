/** The lobby's lists: public tables to join or watch, and the player's own games. */

import * as api from "../api/routes.js";
import { choices, withAnyone } from "../game/setup.js";
import { goToGame } from "../navigation.js";
import { language, t } from "../text/index.js";
import { button, link } from "../ui/controls.js";
import { fill, h, repaint } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { avatar, isolated, nameOf } from "../ui/players.js";
import { poll } from "../waiting.js";

const REFRESH_MS = 4000;

export async function publicTablesScreen({ signal }) {
  const lists = { waiting: h("ul.games"), playing: h("ul.games") };

  async function refresh(status) {
    const { items } = await api.games({ status });
    const tables = items.filter((game) => game.options.visibility === "public");
    const whoSitsWhere = tables.map(({ id, seats }) => [id, seats.map(({ name }) => name)]);
    repaint(lists[status], whoSitsWhere, () =>
      tables.length ? tables.map(gameRow) : h("li.aside", t.tables.none[status]),
    );
  }

  const refreshBoth = () => Promise.all(Object.keys(lists).map(refresh));
  await refreshBoth();
  poll(REFRESH_MS, signal, refreshBoth);

  const { level, players } = choices();
  return page(
    t.tables.title,
    h(
      "section.panel",
      button(".primary.big", "bolt", t.tables.quickPlay, async () =>
        goToGame(await api.quickPlay(level, players)),
      ),
      h("p.aside", t.tables.quickPlayNote(level, players)),
    ),
    h(
      "section.panel",
      h("h2", t.tables.waiting),
      lists.waiting,
      button("", "globe", t.tables.open, async () => goToGame(await api.createGame(withAnyone()))),
    ),
    h("section.panel", h("h2", t.tables.playing), lists.playing),
  );
}

export async function myGamesScreen() {
  const list = h("ul.games");
  const more = h(".buttons");

  async function load(query) {
    const { items, next_cursor: cursor } = await api.games({ player_id: "me", ...query });
    list.append(...items.map(gameRow));
    fill(more, cursor && button("", null, t.myGames.more, () => load({ cursor })));
  }

  await load();
  if (!list.firstChild) list.append(h("li.aside", t.myGames.none));
  return page(t.myGames.title, h("section.panel", list, more));
}

function gameRow(game) {
  const seated = game.seats.filter(({ kind }) => kind !== "open");
  const others = seated.filter(({ seat }) => seat !== game.you?.seat);
  const players = others.length ? others : seated;
  const names = players.map((player) => isolated(nameOf(player))).join(", ");
  return h(
    "li",
    h("span.avatars", players.map(avatar)),
    h("span.who", h("span.name", names), h("small", `${t.level(game.level)} · ${standing(game)}`)),
    wayIn(game),
  );
}

function standing({ status, seats, result, you, ended_at }) {
  if (status === "waiting") return t.openSeats(seats.filter((seat) => seat.kind === "open").length);
  if (!result) return t.inPlay;
  const day = new Date(ended_at)
    .toLocaleDateString(language, { day: "numeric", month: "short" })
    .replace(" ", "\u00a0");
  if (result.winner === null) return `${t.myGames.noWinner} · ${day}`;
  return `${result.winner === you?.seat ? t.myGames.won : t.myGames.lost} · ${day}`;
}

function wayIn({ id, status, you, round }) {
  if (status === "ended") return round > 0 && link("", null, t.replay.watch, `/replay/${id}`);
  if (you) return link(".primary", null, t.myGames.resume, `/game/${id}`);
  if (status === "playing") return link("", null, t.tables.watch, `/game/${id}`);
  return button(".primary", null, t.join, async () => goToGame(await api.join(id)));
}
