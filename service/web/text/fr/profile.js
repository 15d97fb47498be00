export default {
  profile: {
    title: "Mon joueur",
    name: "Ton nom",
    save: "Valider",
    elsewhere: "Sur un autre appareil",
    keyNote: "Ta clé secrète te rend ton nom et tes parties. Garde-la pour toi !",
    showKey: "Voir ma clé",
    yourKey: "Ta clé secrète",
    haveKey: "Tu as déjà une clé ?",
    recover: "Utiliser",
    swap: {
      title: "Changer de joueur ?",
      warning: "Pour revenir à celui-ci, il te faudra sa clé.",
      classes: "Les classes restent liées à cette clé.",
      yes: "Changer",
      no: "Rester",
    },
    someoneElse: {
      title: "Je suis quelqu’un d’autre",
      warning: (key) => `Cet appareil oublie ce joueur. Sa clé le fait revenir : ${key}.`,
      classes: "Sans elle, ses classes sont perdues.",
      yes: "Recommencer",
      no: "Rester",
    },
    erase: {
      title: "Effacer mon joueur",
      warning: "Ton nom est effacé pour de bon, et tu abandonnes tes parties en cours.",
      classes: "Toute classe sans autre enseignant est effacée aussi, avec ses élèves.",
      yes: "Effacer",
      no: "Le garder",
    },
  },
};
