/** The three levels. `GET v1/levels` says the same, but a replay of a file asks the server nothing. */

export const LEVELS = {
  1: { lowest: 1, deckSize: 16, handSize: 3, runs: [3], maxPlayers: 3, example: [["4", "5", "6"]] },
  2: {
    lowest: 0,
    deckSize: 33,
    handSize: 4,
    runs: [4],
    maxPlayers: 4,
    example: [["11", "12", "13", "14"]],
  },
  3: {
    lowest: 0,
    deckSize: 33,
    handSize: 7,
    runs: [3, 4],
    maxPlayers: 3,
    example: [
      ["1", "2", "3"],
      ["6", "7", "8", "9"],
    ],
  },
};

export const DIFFICULTIES = ["easy", "normal", "hard"];

/** Every card but the Chameleon. */
export const numbersOf = (level) =>
  Array.from({ length: LEVELS[level].deckSize - 1 }, (_, n) => LEVELS[level].lowest + n);

/** How many can sit at a table of this level. */
export const tableSizes = (level) => [2, 3, 4].filter((size) => size <= LEVELS[level].maxPlayers);
