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
      classes: "Your classes stay with that key.",
      yes: "Change",
      no: "Stay",
    },
    someoneElse: {
      title: "I am someone else",
      warning: (key) => `This device forgets this player. Their key brings them back: ${key}.`,
      classes: "Without it, their classes are lost.",
      yes: "Start afresh",
      no: "Stay",
    },
    erase: {
      title: "Erase my player",
      warning: "Your name is erased for good, and you give up any game in play.",
      classes: "Any class that only you teach is erased too, with all its pupils.",
      yes: "Erase",
      no: "Keep it",
    },
  },
};
