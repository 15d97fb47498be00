export default {
  classes: {
    title: "Ma classe",
    unreachable: {
      restart:
        "Les tablettes ne peuvent pas joindre cette adresse. Arrêtez Rami, et relancez-le avec :",
      noWifi:
        "Cet ordinateur n’est sur aucun réseau. Rejoignez le Wi-Fi des tablettes, puis rechargez la page.",
    },
  },
};
