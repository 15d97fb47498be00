import { list } from "./grammar.js";

export default {
  waiting: {
    title: "On attend les joueurs",
    openSeat: "Place libre",
    invite: "Donne ce code à tes amis",
    link: "Lien d’invitation",
    share: "Partager",
    robotsComing: "Des robots vont prendre les places libres",
    tired: "Assez attendu ?",
    start: "Jouer avec des robots",
    leave: "Quitter la table",
    whoIsReady: "On commence quand tout le monde est prêt",
    ready: "C’est bon",
    notReady: "Pas encore",
    away: "Pas là",
    someoneWasLate: "Quelqu’un n’était pas là à temps. Tu peux attendre son retour.",
    declined: (name) => `${name} ne veut pas rejouer.`,
    didNotAnswer: (name) => `${name} n’a pas répondu.`,
    seatFreed:
      "Quelqu’un n’a pas répondu à temps : sa place est libre. Si c’est toi, reprends-la !",
    tooLate: "Les joueurs n’ont pas répondu à temps.",
  },
  calls: {
    turn: "C’est à toi ! Va jouer",
    started: "Ta partie commence ! Vas-y",
    full: "Ta table est prête ! Vas-y",
    rematch: "Une revanche t’attend !",
    notNow: "Pas maintenant",
  },
  rematch: "Rejouer",
  joinRematch: "Rejoins la revanche !",
  wantRematch: (names) => `${list(names)} ${names.length > 1 ? "veulent" : "veut"} rejouer.`,
  declineRematch: "Non merci",
  rematchOff: "La revanche est annulée.",
};
