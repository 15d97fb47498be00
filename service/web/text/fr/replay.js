export default {
  replay: {
    title: "Revoir une partie",
    watch: "Revoir",
    drop: "Dépose ici le fichier d’une partie",
    pick: "Choisir un fichier",
    another: "Ouvrir un autre fichier",
    note: "Le fichier reste sur ton appareil. Ici, on revoit la partie ; « rami audit » vérifie qu’elle était honnête.",
    unchecked: "Fichier non vérifié. Seul « rami audit » peut dire s’il a été modifié.",
    download: "Télécharger cette partie",
    slider: "Moment de la partie",
    play: "Dérouler la partie",
    previous: "Coup précédent",
    next: "Coup suivant",
  },
};
