export default {
  home: "Accueil",
  back: "Retour",
  close: "Fermer",
  copy: "Copier",
  copied: "Copié !",
  copyByHand: "C’est sélectionné : il ne reste qu’à copier.",
  retry: "Réessayer",
  oops: "Oups !",
};
