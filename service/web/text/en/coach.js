import { count, list } from "./grammar.js";

export default {
  coach: {
    on: "With hints",
    off: "No hints",
    hint: "Hint",
    hints: {
      take: (card) => `Take ${card}!`,
      stock: (card) => `Leave ${card}. Take a card from the stock.`,
      discard: (card) => `Discard ${card}.`,
      keep: (cards) => `Keep ${list(cards)}.`,
      call: (card) => `Tap “Rami!”, then ${card}.`,
    },
    after: (number, other) => `The ${number} comes just after the ${other}.`,
    before: (number, other) => `The ${number} comes just before the ${other}.`,
    between: (number, below, above) => `The ${number} goes between the ${below} and the ${above}.`,
    sameRun: (card, others) => `One run can hold ${list([card, ...others])}.`,
    nextToNone: "It was not next to any of your cards.",
    notTheSame: (number, other) => `The ${number} is not the ${other}!`,

    review: "Show me",
    stories: {
      draw: {
        good: (card) => `Well spotted! You took ${card}.`,
        missed_card: (card) => `Look: you could have taken ${card}.`,
        missed_win: (card) => `Look: taking ${card} would have given you Rami!`,
        useless_card: (card) => `Look: you took ${card}.`,
      },
      discard: {
        good: (card) => `Well done! You kept ${card}.`,
        broke_run: (card, spare) => `Look: you could have kept ${card} and discarded ${spare}.`,
        missed_win: (card, spare) => `Look: keep ${card}, discard ${spare}, and it was Rami!`,
      },
    },
    called: ["Well done! You made Rami.", "Each of your cards was in a run."],
    uncalled: ["Look: you had Rami!", "Next time, tap “Rami!” before you discard."],
    nothingToShow: "I have nothing to show you this time. Let’s play some more!",
    numberLine: (cards) => `On the number line: ${list(cards)}`,
    place: (place, moments) => `Moment ${place} of ${moments}`,
    sayAgain: "Say it again",
    next: "Next",
    backToTable: "Back to the table",

    practise: "Practise",
    practiseOne: (skill) => `Practise: ${skill}`,
    progress: "My garden",
    garden: "Play with the numbers, and your plants will grow!",
    skills: {
      next: "The number after",
      previous: "The number before",
      between: "The number between",
      across_ten: "Crossing a ten",
      chameleon: "The Chameleon",
    },
    spotted: (times) => (times ? `Well spotted ${count(times, "time")}.` : "Still a seed."),
    better: "You are getting better!",
    thirsty: "Let’s practise this one!",
  },
};
