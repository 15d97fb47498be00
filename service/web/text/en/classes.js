export default {
  classes: {
    title: "My class",
    unreachable: {
      restart: "Tablets cannot reach this address. Stop Rami, and start it again with:",
      noWifi: "This computer is on no network. Join the tablets’ Wi-Fi, then reload this page.",
    },
  },
};
