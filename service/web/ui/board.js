/** The cards on the table, as live play and the replay both show them. */

import { groupsOf } from "../game/runs.js";
import { t } from "../text/index.js";
import { cardName, cardView, groupView } from "./cards.js";
import { h, repaint } from "./dom.js";
import { icon } from "./icons.js";
import { animate, measure } from "./motion.js";
import { avatar, nameOf } from "./players.js";
import { rowsOf } from "./rows.js";

/**
 * `near` is the seat drawn at the bottom and `middle` goes above it. `faceUp(seat)` says whose
 * cards may show. With `controls` (`onPile`, `onCard`), the piles and the near hand are buttons.
 */
export function createBoard({ players, near, middle, faceUp, controls }) {
  const seats = Array.from({ length: players }, (_, seat) =>
    h("section.seat", { "data-seat": seat }, h(".plate"), h(".hand")),
  );
  const [stock, discard] = ["stock", "discard"].map((pile) => pileFrame(pile, controls));
  const far = [...seats.slice(near + 1), ...seats.slice(0, near)];
  const element = h(
    ".board",
    h(".far", { "data-count": far.length }, far),
    h(".piles", stock, discard),
    middle,
    h(".near", seats[near]),
  );

  function paintSeat(frame, seat, table, name) {
    const { hand, ...standing } = table.seats[seat];
    const player = { ...standing, seat, name };
    const drawn = table.turn?.seat === seat ? table.turn.drawn : null;
    const runs = table.rami?.seat === seat ? table.rami.runs : null;
    const shown = runs ?? (faceUp(seat) ? groupsOf(table.level, hand) : null);
    const onCard = seat === near && controls?.onCard;
    const [plate, cards] = frame.children;

    frame.setAttribute("aria-label", nameOf(player));
    frame.classList.toggle("active", table.turn?.seat === seat);
    frame.classList.toggle("out", Boolean(player.out));
    repaint(plate, player, () => plateView(player, table.options.points_to_win));
    repaint(cards, [hand, drawn, runs], () =>
      shown ? openHand(shown, drawn, onCard) : hiddenHand(hand.length, drawn),
    );
  }

  /** Shows `table`. Given the `event` that led to it, cards travel. */
  function show(table, names, event) {
    const before = event && measure(element);
    element.dataset.level = table.level;
    seats.forEach((frame, seat) => paintSeat(frame, seat, table, names[seat]));
    paintPile(stock, t.stock, table.stockSize, Array(Math.min(table.stockSize, 3)).fill(null));
    paintPile(discard, t.discardPile, table.discardPile.length, table.discardPile.slice(-3));
    if (event) animate(element, before, event);
  }

  return { element, show };
}

function pileFrame(pile, controls) {
  const attributes = { "data-pile": pile };
  return controls
    ? h("button.pile", { ...attributes, onclick: () => controls.onPile(pile) })
    : h(".pile", { ...attributes, role: "img" });
}

function paintPile(frame, title, size, topCards) {
  const top = topCards.at(-1);
  frame.setAttribute("aria-label", `${title}, ${top ? cardName(top) : t.cardCount(size)}`);
  repaint(frame, [size, topCards], () => [
    h("span.stack", { "aria-hidden": true }, h("span.card.slot"), topCards.map(cardView)),
    h("span.caption", title, top === null && h("span.count", size)),
  ]);
}

function plateView(player, pointsToWin) {
  const note = player.out ? t.out : t.robotLevel[player.difficulty];
  return [
    avatar(player),
    h("span.who", h("bdi.name", nameOf(player)), note && h("small", note)),
    h(
      "span.score",
      { role: "img", "aria-label": t.score(player.points, pointsToWin) },
      icon("star"),
      player.points,
    ),
  ];
}

function openHand(groups, drawn, onCard) {
  const view = (card) => {
    const face = cardView(card);
    face.classList.toggle("drawn", card === drawn?.card);
    return onCard ? h("button.held", { onclick: () => onCard(card) }, face) : face;
  };
  const rows = rowsOf(groups);
  const across = Math.max(...rows.map((row) => row.flat().length));
  return rows.map((row) =>
    h(
      ".row",
      { "data-across": across },
      row.map((group) => groupView(group, view)),
    ),
  );
}

/** Everyone saw a card leave the discard pile, so it stays face up until the turn ends. */
function hiddenHand(size, drawn) {
  const cards = Array.from({ length: size }, (_, place) =>
    cardView(place === size - 1 && drawn?.pile === "discard" ? drawn.card : null),
  );
  if (drawn) cards.at(-1).classList.add("drawn");
  return h(".fan", { role: "img", "aria-label": t.cardCount(size) }, cards);
}
