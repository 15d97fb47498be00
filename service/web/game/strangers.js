/** Made-up names: a new guest's first one, and those under which guests see strangers. */

import { portal } from "../embedding.js";
import { t } from "../text/index.js";

const NICKNAMES = t.adjectives.flatMap((adjective) =>
  t.animals.map((animal) => t.nickname(adjective, animal)),
);

export const anyNickname = () => NICKNAMES[Math.floor(Math.random() * NICKNAMES.length)];

/**
 * Anyone can sit at a guests' public table, under any name, so what they typed is never shown.
 * Every Game passes through here on its way in. A portal vouches for its own players' names.
 */
export function asShown(game) {
  if (portal || game.options.visibility !== "public") return game;
  const taken = new Set([game.seats[game.you?.seat]?.name]);
  const seats = game.seats.map((seat) => {
    if (seat.name === null || seat.seat === game.you?.seat) return seat;
    const name = nicknameOf(seat.player_id, taken);
    taken.add(name);
    return { ...seat, name };
  });
  return { ...game, seats };
}

/** It follows from the id, so a stranger keeps it from one screen to the next. */
function nicknameOf(playerId, taken) {
  let place = [...playerId].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 65_521, 0);
  while (taken.has(NICKNAMES[place % NICKNAMES.length])) place += 1;
  return NICKNAMES[place % NICKNAMES.length];
}
