import { list } from "./grammar.js";

export default {
  coach: {
    on: "Avec indices",
    off: "Sans indices",
    hint: "Indice",
    hints: {
      take: (card) => `Prends ${card} !`,
      stock: (card) => `Laisse ${card}. Prends une carte sur la pioche.`,
      discard: (card) => `Jette ${card}.`,
      keep: (cards) => `Garde ${list(cards)}.`,
      call: (card) => `Touche « Rami ! », puis ${card}.`,
    },
    after: (number, other) => `Le ${number} vient juste après le ${other}.`,
    before: (number, other) => `Le ${number} vient juste avant le ${other}.`,
    between: (number, below, above) => `Le ${number} va entre le ${below} et le ${above}.`,
    sameRun: (card, others) => `Une même suite peut réunir ${list([card, ...others])}.`,
    nextToNone: "Il n’était à côté d’aucune de tes cartes.",
    notTheSame: (number, other) => `Le ${number}, ce n’est pas le ${other} !`,

    review: "Montre-moi",
    stories: {
      draw: {
        good: (card) => `Bien vu ! Tu as pris ${card}.`,
        missed_card: (card) => `Regarde : tu pouvais prendre ${card}.`,
        missed_win: (card) => `Regarde : en prenant ${card}, tu pouvais faire Rami !`,
        useless_card: (card) => `Regarde : tu as pris ${card}.`,
      },
      discard: {
        good: (card) => `Bravo ! Tu as gardé ${card}.`,
        broke_run: (card, spare) => `Regarde : tu pouvais garder ${card} et jeter ${spare}.`,
        missed_win: (card, spare) =>
          `Regarde : en gardant ${card} et en jetant ${spare}, c’était Rami !`,
      },
    },
    called: ["Bravo ! Tu as fait Rami.", "Chacune de tes cartes était dans une suite."],
    uncalled: ["Regarde : tu avais Rami !", "La prochaine fois, touche « Rami ! » avant de jeter."],
    nothingToShow: "Je n’ai rien à te montrer cette fois. On joue encore !",
    numberLine: (cards) => `Sur la ligne des nombres : ${list(cards)}`,
    place: (place, moments) => `Moment ${place} sur ${moments}`,
    sayAgain: "Réécouter",
    next: "Suivant",
    backToTable: "Retour à la table",

    practise: "M’entraîner",
    practiseOne: (skill) => `M’entraîner : ${skill}`,
    progress: "Mon jardin",
    garden: "Joue avec les nombres, et tes plantes vont pousser !",
    skills: {
      next: "Le nombre d’après",
      previous: "Le nombre d’avant",
      between: "Le nombre du milieu",
      across_ten: "Passer la dizaine",
      chameleon: "Le Caméléon",
    },
    spotted: (times) => (times ? `Bien vu ${times} fois.` : "Encore une graine."),
    better: "Tu fais des progrès !",
    thirsty: "Viens t’entraîner ici !",
  },
};
