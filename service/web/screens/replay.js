/** An ended game, move by move, with every hand face up: one of the server's, or an export file. */

import * as api from "../api/routes.js";
import { hasLobby } from "../embedding.js";
import { momentsOf, readExport } from "../game/export-file.js";
import { go, refresh } from "../navigation.js";
import { t } from "../text/index.js";
import { createBoard } from "../ui/board.js";
import { roundButton, roundLink } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { repeatable } from "../ui/double-taps.js";
import { saveFile } from "../ui/files.js";
import { chameleon, icon } from "../ui/icons.js";
import { namer, narrate } from "../ui/narration.js";
import { explain } from "../ui/notices.js";
import { heading, nameTheTab, page, topBar } from "../ui/page.js";
import { CHATTER } from "../ui/speech.js";
import { say } from "../ui/voice.js";
import { poll } from "../waiting.js";

const STEP_MS = 1200;
const NAMES_MS = 5000;

/** The file that was just dropped or picked, on its way to the screen. It is never uploaded. */
let opened = null;

function openExport(file) {
  opened = file;
  go("/replay");
}

export function acceptDroppedFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    // Even a file that we ignore: left to itself, the browser would open it in our place.
    event.preventDefault();
    // Never away from a game in play, nor from a portal's table, to which no link leads back.
    if (hasLobby && !document.querySelector("[data-live]")) openExport(file);
  });
}

export async function replayScreen({ id, signal }) {
  if (id) {
    const [game, record] = await Promise.all([api.game(id), api.exportOf(id)]);
    const tools = [
      // The result has Play again, and without a lobby it is the only other screen.
      (game.you || !hasLobby) && roundLink("back", t.back, `/game/${id}`),
      game.you && hasLobby && roundLink("bulb", t.coach.review, `/review/${id}`),
    ];
    const namesOf = ({ seats }) => seats.map((seat) => seat.name);
    const how = { names: namesOf(game), near: game.you?.seat, tools, save: download(record) };
    const { element, rename } = player(momentsOf(record), signal, how);
    poll(NAMES_MS, signal, async () => rename(namesOf(await api.game(id))));
    return element;
  }
  const file = opened;
  opened = null;
  try {
    if (!file) return picker();
    const caveat = h("p.caveat", t.replay.unchecked);
    const tools = [roundButton("film", t.replay.another, refresh)];
    return player(momentsOf(await readExport(file)), signal, { caveat, tools }).element;
  } catch (error) {
    return picker(h("p.refusal", { role: "alert" }, h("strong.name", file.name), explain(error)));
  }
}

function picker(refusal) {
  const onchange = ({ target }) => target.files[0] && openExport(target.files[0]);
  const zone = h(
    "label.drop-zone",
    h("input.unseen", { type: "file", onchange }),
    chameleon(),
    h("span", t.replay.drop),
    h("span.button.primary", t.replay.pick),
  );
  return page(t.replay.title, h("section.panel", refusal, zone, h("p.aside", t.replay.note)));
}

function download(record) {
  const file = () => new Blob([JSON.stringify(record)], { type: "application/json" });
  const save = () => saveFile(`rami-${record.game_id}.json`, file());
  return roundButton("download", t.replay.download, save);
}

function player(moments, signal, { names = [], near = 0, tools = [], save, caveat }) {
  const last = moments.length - 1;
  const title = heading();
  const caption = h("p.speech", { role: "status" });
  const board = createBoard({
    players: moments[0].table.seats.length,
    near,
    middle: h(".prompt", chameleon(), h(".bubble", caption)),
    faceUp: () => true,
  });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": t.replay.slider,
    oninput: () => seek(slider.valueAsNumber),
  });
  const playButton = roundButton("play", t.replay.play, () => setPlaying(!playing));
  let place = 0;
  let playing = null;

  function show(wanted) {
    const stepped = wanted === place + 1;
    place = Math.min(Math.max(wanted, 0), last);
    const { event, table } = moments[place];
    const sentence = narrate(event, table, namer(table, names));
    fill(
      title,
      t.roundSummary(table.round, table.options.points_to_win, table.level),
      h("small", `${place + 1} / ${last + 1}`),
    );
    fill(caption, sentence);
    say(sentence, CHATTER);
    slider.value = place;
    slider.setAttribute("aria-valuetext", `${place + 1} / ${last + 1}`);
    board.show(table, names, stepped ? event : null);
    if (place === last) setPlaying(false);
  }

  function seek(wanted) {
    setPlaying(false);
    show(wanted);
  }

  function setPlaying(on) {
    clearInterval(playing);
    if (on) show(place === last ? 0 : place + 1);
    playing = on && place < last ? setInterval(() => show(place + 1), STEP_MS) : null;
    fill(playButton, icon(playing ? "pause" : "play"));
    playButton.setAttribute("aria-pressed", Boolean(playing));
  }

  signal.addEventListener("abort", () => setPlaying(false));
  nameTheTab(t.replay.title);
  seek(0);
  const transport = h(
    ".transport",
    playButton,
    repeatable(roundButton("back", t.replay.previous, () => seek(place - 1))),
    slider,
    repeatable(roundButton("next", t.replay.next, () => seek(place + 1))),
    save,
  );

  function rename(latest) {
    if (String(latest) === String(names)) return;
    names = latest;
    show(place);
  }

  const element = h(".felt.replay", topBar(title, tools), caveat, board.element, transport);
  return { element, rename };
}
