export default {
  replay: {
    title: "Replay a game",
    watch: "Replay",
    drop: "Drop a game’s export file here",
    pick: "Choose a file",
    another: "Open another file",
    note: "The file stays on your device. A replay shows a game; “rami audit” checks that it was fair.",
    unchecked: "This file is unchecked. Only “rami audit” can tell if it was edited.",
    download: "Download this game",
    slider: "Moment in the game",
    play: "Play through",
    previous: "Previous move",
    next: "Next move",
  },
};
