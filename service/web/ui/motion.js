/** Cards in motion. The board is painted as it ends up; each card then travels from where it was. */

const FLIGHT_MS = 420;
const TURN_OVER_MS = 800;
const DEAL_MS = 600;
const LANDED_AFTER_MS = {
  dealt: DEAL_MS + FLIGHT_MS,
  drew: FLIGHT_MS,
  discarded: FLIGHT_MS,
  reshuffled: TURN_OVER_MS,
};
const EASING = "cubic-bezier(.4, .1, .2, 1)";

/** How far round a card is turned as it sets off, in degrees. */
const EDGE_ON = 90;
const UPSIDE_DOWN = 180;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Where things are now: each face-up card by its name, and each pile and hand by its own. */
export function measure(board) {
  const places = new Map();
  const note = (selector, keyOf) => {
    for (const card of board.querySelectorAll(selector)) {
      places.set(keyOf(card), card.getBoundingClientRect());
    }
  };
  note("[data-card]", (card) => card.dataset.card);
  note(".slot", (slot) => slot.closest(".pile").dataset.pile);
  note(".seat .card", (card) => `seat ${card.closest(".seat").dataset.seat}`);
  return places;
}

/** How long the cards of this event take to land. */
export const flightTime = ({ type }) => (prefersStillness() ? 0 : (LANDED_AFTER_MS[type] ?? 0));

export function animate(board, before, event) {
  if (prefersStillness()) return;
  launch(event, (selector) => [...board.querySelectorAll(selector)], before);
}

function launch({ type, data }, all, before) {
  const hand = `[data-seat="${data.seat}"]`;
  const makeRoom = () =>
    all(`${hand} [data-card]:not(.drawn)`).map((card) => fly(card, before.get(card.dataset.card)));

  switch (type) {
    case "dealt":
      return all(".seat .card, [data-pile=discard] [data-card]").map((card, place, { length }) =>
        fly(card, before.get("stock"), { turned: EDGE_ON, delay: (DEAL_MS * place) / length }),
      );
    case "drew": {
      const [card] = all(`${hand} .drawn`);
      return [
        ...makeRoom(),
        fly(card, before.get(data.pile), { turned: data.pile === "stock" ? EDGE_ON : 0 }),
      ];
    }
    case "discarded": {
      const [card] = all("[data-pile=discard] .card:last-child");
      const seen = before.get(data.card);
      return [
        ...makeRoom(),
        fly(card, seen ?? before.get(`seat ${data.seat}`), { turned: seen ? 0 : EDGE_ON }),
      ];
    }
    case "reshuffled":
      return all("[data-pile=stock] .back").map((card, place) =>
        fly(card, before.get("discard"), {
          turned: UPSIDE_DOWN,
          duration: TURN_OVER_MS,
          delay: place * 120,
          lift: 60,
        }),
      );
    default:
      return [];
  }
}

function fly(card, from, { turned = 0, lift = 0, ...timing } = {}) {
  if (!card || !from) return null;
  const to = card.getBoundingClientRect();
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  const scale = from.height / to.height;
  const start = `translate(${x}px, ${y}px) scale(${scale}) rotateY(${turned}deg)`;
  const halfway = `translate(${x / 2}px, ${y / 2 - lift}px) scale(${(scale + 1) / 2}) rotateY(${turned / 3}deg)`;
  return card.animate(
    [start, halfway, "none"].map((transform) => ({ transform, zIndex: 2 })),
    { duration: FLIGHT_MS, easing: EASING, fill: "backwards", ...timing },
  );
}
