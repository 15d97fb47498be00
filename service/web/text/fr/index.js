// The space before ! ? and : is a no-break one.

import classes from "./classes.js";
import coach from "./coach.js";
import general from "./general.js";
import home from "./home.js";
import problems from "./problems.js";
import profile from "./profile.js";
import replay from "./replay.js";
import table from "./table.js";
import tournament from "./tournament.js";
import waiting from "./waiting.js";

export default {
  ...classes,
  ...coach,
  ...general,
  ...home,
  ...problems,
  ...profile,
  ...replay,
  ...table,
  ...tournament,
  ...waiting,
};
