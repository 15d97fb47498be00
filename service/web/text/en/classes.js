import { count } from "./grammar.js";

export default {
  classes: {
    title: "My class",
    newClass: "A new class",
    intro: "For teachers. Your pupils need no email and no password, and need not be able to read.",
    name: "Name of the class",
    example: "Year 1",
    create: "Make the class",
    open: "Open",
    pupils: (n) => count(n, "pupil"),
    parts: { lesson: "Lesson", progress: "Progress", manage: "Manage" },
    unreachable: {
      restart: "Other devices cannot reach this address. Stop Rami, and start it again with:",
      noWifi: "This computer is on no network. Join the tablets’ Wi-Fi, then reload this page.",
    },

    paste: {
      title: "Paste your list of pupils",
      note: "From a spreadsheet, a document or a school’s export, as it is. Only first names are kept: the rest never leaves this browser.",
      questions: {
        order: { ask: "Which is the first name?", all: "Each word is a child" },
        columns: { ask: "Which one holds the child’s first name?", all: "Each is a child" },
        group: { ask: "Which class is yours?", all: "All of them" },
      },
      understood: "Are these names right?",
      leftOut: (n) => `${count(n, "line")} left out:`,
      nameOf: (place) => `Name ${place}`,
      remove: (name) => `Leave out ${name}`,
      add: (n) => `Add ${count(n, "pupil")}`,
      doubts: {
        enrolled: "In the class already. If this is another child, add an initial.",
        double: "Twice in the list. Add an initial, or leave one out.",
        length: "A name has 1 to 40 characters.",
        unsure: "Is this the first name?",
      },
      problems: {
        too_long: "This is too long for a class’s list. Paste only your pupils’ rows.",
        too_many: "A class has 60 pupils at most.",
        garbled:
          "The accents in this list are damaged. Open its file again in another encoding (UTF-8 or Windows-1252), then copy it again.",
        no_names: "No name was found in this text.",
        mend: "Mend the names in red to go on.",
        nobody_new: "There is nobody new to add.",
      },
    },

    key: {
      title: "Keep your key",
      why: "Only this browser knows that the class is yours. If it is cleared, or you change computers, your key brings the class back. Keep it to yourself.",
      save: "Download my key",
      byHand: "Write it down instead",
      written: "I have written it down",
      kept: "Put it somewhere safe.",
      file: "rami-my-key.txt",
      yours: "Your Rami key",
      howToUse: "To get your classes back, open Rami, choose “My class”, and paste this key.",
      lost: "Get my class back",
    },

    lesson: {
      there: (there, all) => `Who is there: ${there} of ${all}`,
      online: "here",
      print: "Print the pictures",
      settings: "What the pupils play",
      legends: {
        level: "Level",
        coach: "Hints",
        declare: "Who spots the Rami?",
        practice: "Skill to practise",
      },
      declare: { auto: "The game", manual: "The child" },
      practice: { none: "None", any: "Each child’s weakest" },
      tournament: "Class tournament",
    },

    tablets: {
      paired: (n) => (n ? `${count(n, "tablet")} paired` : "No tablet is paired"),
      pair: "Pair a tablet",
      how: (address) => `On each tablet, scan this, or open ${address} and type the code.`,
      cutOff: {
        action: "Cut them off",
        title: "Cut off all the tablets?",
        warning:
          "They leave the class at once, until you pair them again. The pupils keep their games.",
        yes: "Cut off",
        no: "Keep them",
      },
    },

    grid: {
      period: "Period",
      days: (days) => (days ? `Last ${days} days` : "From the start"),
      print: "Print",
      csv: "Spreadsheet (CSV)",
      pupil: "Pupil",
      games: "Games",
      noChance: "No chance yet",
      taken: (taken, chances) => `${taken} of ${chances}`,
      weak: "needs practice",
      trends: { up: "getting better", down: "getting worse" },
      legend:
        "Chances taken, out of those that came up in finished games. ⚠ needs practice, ↗ getting better, ↘ getting worse: marked only once there are enough chances to tell.",
    },

    moments: {
      skill: "Skill",
      all: "All",
      none: "No moment to show in these games.",
      note: "The grid’s figure may differ: it leaves out cards taken at random, and counts practice traps that were avoided.",
      more: "Older games",
      stories: {
        draw: {
          good: (card) => `Rightly took ${card}`,
          missed_card: (card) => `Left ${card}`,
          missed_win: (card) => `Left ${card}, which would have won`,
          useless_card: (card) => `Took ${card}, which did not fit`,
        },
        discard: {
          good: (card) => `Rightly kept ${card}`,
          broke_run: (card) => `Threw away ${card}`,
          missed_win: (card) => `Threw away ${card}, which would have won`,
        },
      },
      calls: { good: "Made Rami", missed_win: "Had Rami, and did not call it" },
    },

    manage: {
      add: "Add pupils",
      nameOf: (name) => `Rename ${name}`,
      data: "Data for the parents",
      moveTo: (name) => `Move to ${name}`,
      erasing: (name) => `Erase ${name}?`,
      erase: {
        warning: "This pupil’s name and progress are erased for good.",
        yes: "Erase",
        no: "Keep",
      },
      colleagues: (n) => (n ? `Shared with ${count(n, "colleague")}` : "Only you have this class"),
      invite: "Add a colleague",
      invitation: "Give this link to your colleague alone. It works once, within 7 days.",
      dismiss: {
        title: "Remove my colleagues",
        warning: "Only you will have this class.",
        yes: "Remove",
        no: "Keep them",
      },
      leave: {
        title: "Leave this class",
        warning: "Your colleagues keep it, and only they can let you back in.",
        yes: "Leave",
        no: "Stay",
      },
      allClasses: "All my classes",
      deleting: (n) =>
        `The class, its ${count(n, "pupil")}, their games and its tournaments are erased for good.`,
      delete: { title: "Delete the class", yes: "Delete everything", no: "Keep it" },
    },

    tablet: {
      who: "Who is playing? Tap your picture!",
      nobody: "This class has no pupils yet.",
      hello: (name) => `Hello, ${name}!`,
      next: "Next child",
      joinTournament: "Join the tournament",
      classmates: "Play with a classmate",
      unpaired: "This tablet is not in a class. Ask your teacher.",
      code: "The class’s code",
      unpair: {
        title: "Take this tablet out of the class",
        warning: "Only the teacher can pair it again.",
        yes: "Take it out",
        no: "Leave it in",
      },
    },
  },
};
