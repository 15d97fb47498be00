/** What stands in for a screen that could not be shown. */

import { whenItPasses } from "../api/http.js";
import { hasLobby } from "../embedding.js";
import { refresh } from "../navigation.js";
import { t } from "../text/index.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chameleon } from "../ui/icons.js";
import { explain } from "../ui/notices.js";
import { page } from "../ui/page.js";
import { aloud } from "../ui/voice.js";

export function troubleScreen(error) {
  let wayOut = hasLobby && link(".primary", "home", t.home, "/");
  if (error.passing) wayOut = button(".primary", "again", t.retry, refresh);
  // A file needs no player, so it is the one thing left to offer.
  if (error.code === "no_guests") wayOut = link("", "film", t.replay.title, "/replay");
  const screen = page(
    t.oops,
    h(
      "section.panel.centred",
      chameleon(),
      aloud(h("p", { role: "alert" }, explain(error))),
      wayOut,
    ),
  );
  if (error.passing) whenItPasses(error, screen, refresh);
  return screen;
}
