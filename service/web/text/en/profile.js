export default {
  profile: {
    title: "My player",
    name: "Your name",
    save: "Save",
    elsewhere: "On another device",
    keyNote: "Your secret key brings back your name and your games. Keep it to yourself!",
    showKey: "Show my key",
    yourKey: "Your secret key",
    haveKey: "Already have a key?",
    recover: "Use it",
    swap: {
      title: "Change player?",
      warning: "To come back to this one, you will need its key.",
      yes: "Change",
      no: "Stay",
    },
    erase: {
      title: "Erase my player",
      warning: "Your name is erased for good, and you give up any game in play.",
      yes: "Erase",
      no: "Keep it",
    },
  },
};
