export default {
  waiting: {
    title: "Waiting for players",
    openSeat: "Free seat",
    invite: "Give your friends this code",
    link: "Invitation link",
    share: "Share",
    robotsComing: "Robots will take the free seats",
    tired: "Tired of waiting?",
    start: "Start with robots",
    startAloud: "To start now with robots, tap the big yellow button.",
    sitAloud: "To sit down, tap the big yellow button.",
    leave: "Leave the table",
    whoIsReady: "We start when everybody is ready",
    ready: "Ready",
    notReady: "Not yet",
    isHere: (name) => `${name} is here.`,
    isAway: (name) => `${name} is not here.`,
    away: "Not here",
    someoneWasLate: "Someone was not here in time. You can wait for them to come back.",
    declined: (name) => `${name} doesn’t want to play again.`,
    didNotAnswer: (name) => `${name} hasn’t answered.`,
    seatFreed:
      "Someone was not ready in time, so their seat is free. If it was you, sit down again!",
    tooLate: "The players were not ready in time.",
  },
  calls: {
    turn: "It’s your turn! Go to your game",
    started: "Your game has started! Go to it",
    full: "Your table is ready! Go to it",
    rematch: "A rematch is waiting for you!",
    notNow: "Not now",
  },
  askName: {
    title: "What is your name?",
    orElse: (name) => `Or leave it empty, and be called ${name}.`,
    done: "Let’s go!",
  },
  rematch: "Play again",
  joinRematch: "Join the rematch!",
  wantRematch: ([name, ...others]) =>
    others.length
      ? `${others.length + 1} players want to play again.`
      : `${name} wants to play again.`,
  rematchAloud: {
    ask: "To play again, tap the yellow button.",
    answer: "To play again, tap the big yellow button. To say no, tap the cross.",
  },
  declineRematch: "No, thanks",
  rematchOff: "The rematch is off.",
};
