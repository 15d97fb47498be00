/** A list of games that stays up to date, and grows a page at a time. */

import * as api from "../api/routes.js";
import { goToGame } from "../navigation.js";
import { language, t } from "../text/index.js";
import { poll } from "../waiting.js";
import { button, link } from "./controls.js";
import { h, repaint } from "./dom.js";
import { avatar, nameOf } from "./players.js";

const PAGE = 20;
const LARGEST_PAGE = 100;
const REFRESH_MS = 4000;

/** Lists the games that answer `query` and that `keep` accepts. `words` are `{none, more}`. */
export async function gameList({ query, keep = () => true, words, signal }) {
  const list = h("ul.games");
  const more = button("", null, words.more, () => load((wanted += PAGE)));
  let wanted = PAGE;

  async function load(count) {
    const games = [];
    let cursor = null;
    do {
      const limit = Math.min(count, LARGEST_PAGE);
      const page = await api.games({ ...query, limit, ...(cursor && { cursor }) });
      games.push(...page.items.filter(keep));
      cursor = page.next_cursor;
    } while (cursor && games.length < count);
    if (count < wanted) return;

    more.hidden = !cursor;
    const facts = games.map((game) => [game.id, standing(game), game.seats.map(nameOf)]);
    repaint(list, facts, () => (games.length ? games.map(gameRow) : h("li.aside", words.none)));
  }

  await load(wanted);
  poll(REFRESH_MS, signal, () => load(wanted));
  return [list, more];
}

function gameRow(game) {
  const others = game.seats.filter(({ kind, seat }) => kind !== "open" && seat !== game.you?.seat);
  const player = (seat) => h("span.player", avatar(seat), h("bdi.name", nameOf(seat)));
  return h(
    "li",
    h(
      "span.who",
      others.length ? others.map(player) : h("strong", t.myGames.yourTable),
      h("small", `${t.level(game.level)} · ${standing(game)}`),
    ),
    wayIn(game),
  );
}

const isOut = ({ you, seats }) => Boolean(you && seats[you.seat].out);

function standing(game) {
  const { status, seats, result, ended_at } = game;
  if (status === "waiting") return t.openSeats(seats.filter((seat) => seat.kind === "open").length);
  if (!result) return isOut(game) ? t.myGames.out : t.inPlay;
  const day = new Date(ended_at)
    .toLocaleDateString(language, { day: "numeric", month: "short" })
    .replace(" ", "\u00a0");
  return `${outcome(game)} · ${day}`;
}

function outcome(game) {
  const { result, you } = game;
  if (result.winner === you?.seat) return t.myGames.won;
  return result.winner === null && !isOut(game) ? t.myGames.noWinner : t.myGames.lost;
}

function wayIn(game) {
  const { id, status, you, seats } = game;
  if (status === "ended") return link("", null, t.replay.watch, `/replay/${id}`);
  if (you && !isOut(game)) return link(".primary", null, t.myGames.resume, `/game/${id}`);
  if (seats.every(({ kind }) => kind !== "open")) {
    return link("", null, t.tables.watch, `/game/${id}`);
  }
  return button(".primary", null, t.join, async () => goToGame(await api.join(id)));
}
