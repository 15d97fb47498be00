/** Pasting a list, answering what it leaves in doubt, and checking the names before any is made. */

import { go } from "../../navigation.js";
import { t } from "../../text/index.js";
import { button, choice, roundButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { moveFocus } from "../../ui/focus.js";
import { faultsOf, MOST_PUPILS } from "../list/faults.js";
import * as api from "./api.js";

const LINES_SHOWN = 20;

export async function pastePart({ id, pupils: enrolled }) {
  // Fetched on demand, as no child's tablet needs it.
  const { readList } = await import("../list/read-list.js");
  const words = t.classes.paste;
  const [asked, understood] = [h(".stacked"), h(".stacked")];
  const field = h("textarea", { rows: 7, spellcheck: "false", oninput: () => read({}) });

  function read(answers) {
    const { questions, pupils, leftOut, problem } = readList(field.value, answers);
    const answer = (changes) => {
      read({ ...answers, ...changes });
      moveFocus([...asked.querySelectorAll(":checked")].pop());
    };
    fill(asked, questions.map((question) => questionView(question, answers, answer)));
    const isAnswered = questions.every((question) => question.id in answers);
    const trouble = problem ?? (field.value.trim() && isAnswered && !pupils.length && "no_names");
    fill(
      understood,
      trouble && h("p.caution", { role: "alert" }, words.problems[trouble]),
      leftOut.length > 0 && leftOutView(leftOut),
      pupils.length > 0 && namesView(pupils, enrolled, add),
    );
  }

  async function add(names) {
    await api.addPupils(id, names);
    go(`/class/${id}/lesson`, { replace: true });
  }

  return h(
    "section.panel.paste",
    h("label.stacked", h("h2", words.title), field),
    h("p.aside", words.note),
    asked,
    understood,
  );
}

function questionView({ id, options }, answers, answer) {
  const words = t.classes.paste.questions[id];
  return choice(words.ask, options, {
    chosen: options.find(({ value }) => value === answers[id]),
    labelOf: ({ example }) => (example ? h("bdi", example) : words.all),
    onChoose: ({ value }) => answer({ [id]: value }),
  });
}

function leftOutView(lines) {
  const shown = lines.length > LINES_SHOWN ? [...lines.slice(0, LINES_SHOWN), "…"] : lines;
  return h(
    ".left-out",
    h("strong", t.classes.paste.leftOut(lines.length)),
    h("ul", shown.map((line) => h("li.name", line))),
  );
}

/** A field for each name, so that the teacher has the last word. */
function namesView(pupils, enrolled, add) {
  const words = t.classes.paste;
  const outcome = h(".stacked", { "aria-live": "polite" });
  const rows = new Set(pupils.map(row));

  function row({ name, from, unsure }, place) {
    const label = words.nameOf(place + 1);
    const input = h("input", { value: name, "aria-label": label, spellcheck: "false" });
    const note = h("small");
    const element = h("li", input, roundButton("close", words.remove(name), remove), note);
    const made = { input, note, element, from, unsure };
    input.oninput = () => {
      made.unsure = false;
      check();
    };

    function remove() {
      rows.delete(made);
      element.remove();
      check();
    }

    return made;
  }

  function check() {
    const names = [...rows].map(({ input }) => input.value.trim());
    const faults = faultsOf(names, enrolled);
    [...rows].forEach(({ input, note, element, from, unsure }, place) => {
      const doubt = faults[place] ?? (unsure ? "unsure" : "");
      element.dataset.doubt = doubt;
      input.setAttribute("aria-invalid", Boolean(faults[place]));
      fill(note, [from !== names[place] && from, words.doubts[doubt]].filter(Boolean).join(" · "));
    });
    const fresh = names.filter((_, place) => !faults[place]);
    const stop = [
      faults.some((fault) => fault && fault !== "enrolled") && words.problems.mend,
      !fresh.length && words.problems.nobody_new,
      fresh.length + enrolled.length > MOST_PUPILS && words.problems.too_many,
    ].find(Boolean);
    const confirm = button(".primary.big", "tick", words.add(fresh.length), () => add(fresh));
    fill(outcome, stop ? h("p.caution", stop) : confirm);
  }

  check();
  return [h("h2", words.understood), h("ol.names", [...rows].map(({ element }) => element)), outcome];
}
