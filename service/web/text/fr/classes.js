// Teachers are addressed as « vous », and children as « tu ».

import { count } from "./grammar.js";

const s = (n) => (n > 1 ? "s" : "");

export default {
  classes: {
    title: "Ma classe",
    newClass: "Une nouvelle classe",
    intro:
      "Pour les enseignants. Vos élèves n’ont besoin ni d’e-mail, ni de mot de passe, ni de savoir lire.",
    name: "Nom de la classe",
    example: "CP B",
    create: "Créer la classe",
    open: "Ouvrir",
    pupils: (n) => count(n, "élève"),
    parts: { lesson: "Séance", progress: "Progrès", manage: "Gérer" },
    unreachable: {
      restart:
        "Les autres appareils ne peuvent pas joindre cette adresse. Arrêtez Rami, et relancez-le avec :",
      noWifi:
        "Cet ordinateur n’est sur aucun réseau. Rejoignez le Wi-Fi des tablettes, puis rechargez la page.",
    },

    paste: {
      title: "Collez votre liste d’élèves",
      note: "D’un tableur, d’un document, d’ONDE ou de Pronote, telle quelle. Seuls les prénoms sont gardés : le reste ne quitte pas ce navigateur.",
      questions: {
        order: { ask: "Quel est le prénom ?", all: "Chaque mot est un enfant" },
        columns: { ask: "Où est le prénom de l’enfant ?", all: "Chacun est un enfant" },
        group: { ask: "Quelle est votre classe ?", all: "Toutes" },
      },
      understood: "Ces prénoms sont-ils justes ?",
      leftOut: (n) => `${count(n, "ligne")} laissée${s(n)} de côté :`,
      nameOf: (place) => `Prénom ${place}`,
      remove: (name) => `Retirer ${name}`,
      add: (n) => `Ajouter ${count(n, "élève")}`,
      doubts: {
        enrolled: "Déjà dans la classe. Si c’est un autre enfant, ajoutez une initiale.",
        double: "Deux fois dans la liste. Ajoutez une initiale, ou retirez-en un.",
        length: "Un prénom compte de 1 à 40 caractères.",
        unsure: "Est-ce bien le prénom ?",
      },
      problems: {
        too_long:
          "C’est trop long pour une liste de classe. Ne collez que les lignes de vos élèves.",
        too_many: "Une classe compte au plus 60 élèves.",
        garbled:
          "Les accents de cette liste sont abîmés. Rouvrez son fichier avec un autre encodage (UTF-8 ou Windows-1252), puis recopiez-la.",
        no_names: "Aucun prénom n’a été trouvé dans ce texte.",
        mend: "Corrigez les prénoms en rouge pour continuer.",
        nobody_new: "Il n’y a personne de nouveau à ajouter.",
      },
    },

    key: {
      title: "Gardez votre clé",
      why: "Seul ce navigateur sait que la classe est à vous. S’il est vidé, ou si vous changez d’ordinateur, votre clé vous la rend. Ne la donnez à personne.",
      save: "Télécharger ma clé",
      byHand: "Je préfère la recopier",
      written: "Je l’ai recopiée",
      kept: "Rangez-la en lieu sûr.",
      file: "rami-ma-cle.txt",
      yours: "Votre clé Rami",
      howToUse:
        "Pour retrouver vos classes, ouvrez Rami, choisissez « Ma classe », et collez cette clé.",
      lost: "Retrouver ma classe",
    },

    lesson: {
      there: (there, all) => `Qui est là : ${there} sur ${all}`,
      online: "en ligne",
      print: "Imprimer les images",
      settings: "À quoi jouent les élèves",
      legends: {
        level: "Niveau",
        coach: "Indices",
        declare: "Qui repère le Rami ?",
        practice: "Compétence à travailler",
      },
      declare: { auto: "Le jeu", manual: "L’enfant" },
      practice: { none: "Aucune", any: "La plus fragile de chacun" },
      tournament: "Tournoi de la classe",
    },

    tablets: {
      paired: (n) => (n ? `${count(n, "tablette")} associée${s(n)}` : "Aucune tablette associée"),
      pair: "Associer une tablette",
      how: (address) => `Sur chaque tablette, scannez ceci, ou ouvrez ${address} et tapez le code.`,
      cutOff: {
        action: "Tout déconnecter",
        title: "Déconnecter toutes les tablettes ?",
        warning:
          "Elles quittent aussitôt la classe, et il faudra les associer de nouveau. Les élèves gardent leurs parties.",
        yes: "Déconnecter",
        no: "Les garder",
      },
    },

    grid: {
      period: "Période",
      days: (days) => (days ? `${days} derniers jours` : "Depuis le début"),
      print: "Imprimer",
      csv: "Tableur (CSV)",
      pupil: "Élève",
      games: "Parties",
      noChance: "Pas encore d’occasion",
      taken: (taken, chances) => `${taken} sur ${chances}`,
      weak: "à travailler",
      trends: { up: "en progrès", down: "en baisse" },
      legend:
        "Occasions saisies, sur celles des parties terminées. ⚠ à travailler, ↗ en progrès, ↘ en baisse : indiqués seulement quand il y a assez d’occasions pour le dire.",
    },

    moments: {
      skill: "Compétence",
      all: "Toutes",
      none: "Aucun moment à montrer dans ces parties.",
      note: "Le compte de la grille peut différer : elle ignore les cartes prises au hasard, et compte les pièges d’entraînement évités.",
      more: "Parties plus anciennes",
      stories: {
        draw: {
          good: (card) => `A bien pris ${card}`,
          missed_card: (card) => `A laissé ${card}`,
          missed_win: (card) => `A laissé ${card}, qui faisait gagner`,
          useless_card: (card) => `A pris ${card}, qui n’allait pas`,
        },
        discard: {
          good: (card) => `A bien gardé ${card}`,
          broke_run: (card) => `A jeté ${card}`,
          missed_win: (card) => `A jeté ${card}, qui faisait gagner`,
        },
      },
      calls: { good: "A fait Rami", missed_win: "Avait Rami, et ne l’a pas annoncé" },
    },

    manage: {
      add: "Ajouter des élèves",
      nameOf: (name) => `Renommer ${name}`,
      data: "Données pour les parents",
      moveTo: (name) => `Passer en ${name}`,
      erasing: (name) => `Effacer ${name} ?`,
      erase: {
        warning: "Son prénom et ses progrès sont effacés pour de bon.",
        yes: "Effacer",
        no: "Garder",
      },
      colleagues: (n) =>
        n ? `Partagée avec ${count(n, "collègue")}` : "Cette classe n’est qu’à vous",
      invite: "Ajouter un collègue",
      invitation: "Ne donnez ce lien qu’à votre collègue. Il sert une fois, dans les 7 jours.",
      dismiss: {
        title: "Retirer mes collègues",
        warning: "Cette classe ne sera plus qu’à vous.",
        yes: "Retirer",
        no: "Les garder",
      },
      leave: {
        title: "Quitter cette classe",
        warning: "Vos collègues la gardent, et eux seuls pourront vous y réinviter.",
        yes: "Quitter",
        no: "Rester",
      },
      allClasses: "Toutes mes classes",
      deleting: (n) =>
        `La classe (${count(n, "élève")}), ses parties et ses tournois sont effacés pour de bon.`,
      delete: { title: "Supprimer la classe", yes: "Tout supprimer", no: "La garder" },
    },

    tablet: {
      who: "Qui joue ? Touche ton image !",
      nobody: "Cette classe n’a pas encore d’élèves.",
      hello: (name) => `Bonjour, ${name} !`,
      next: "Enfant suivant",
      joinTournament: "Rejoindre le tournoi",
      classmates: "Jouer avec un camarade",
      unpaired: "Cette tablette n’est dans aucune classe. Demande à ta maîtresse ou à ton maître.",
      code: "Code de la classe",
      unpair: {
        title: "Retirer cette tablette de la classe",
        warning: "Seul l’enseignant pourra l’associer de nouveau.",
        yes: "La retirer",
        no: "La laisser",
      },
    },
  },
};
