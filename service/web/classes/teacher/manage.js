/** What is done now and then: a pupil's name, class and data, colleagues, the end of the year. */

import { me } from "../../api/routes.js";
import { Problem } from "../../api/http.js";
import { go, refresh } from "../../navigation.js";
import { t } from "../../text/index.js";
import { ask, button, link } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { fill, h } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { invitationLink, unreachableNote } from "../../ui/invitation.js";
import { toast } from "../../ui/notices.js";
import { isolated } from "../../ui/players.js";
import { faultsOf } from "../list/faults.js";
import { byName, pictureAndName } from "../pupils.js";
import * as api from "./api.js";
import { keyPanel } from "./key.js";

const words = t.classes.manage;

export async function managePart(schoolClass) {
  const { id, name, pupils } = schoolClass;
  const [classes, teacher] = await Promise.all([api.myClasses(), me()]);
  const elsewhere = byName(classes).filter((other) => other.id !== id);

  async function rename(name) {
    await api.changeClass(id, { name });
    refresh();
  }

  async function remove() {
    if (!(await confirmed({ ...words.delete, warning: words.deleting(pupils.length) }))) return;
    await api.deleteClass(id);
    go("/classes", { replace: true });
  }

  return h(
    ".lesson",
    h(
      "section.panel",
      h("h2", t.classes.pupils(pupils.length)),
      h("ul.records", byName(pupils).map((pupil) => record(pupil, schoolClass, elsewhere))),
      link("", "plus", words.add, `/class/${id}/add`),
    ),
    h(
      ".stacked.side",
      keyPanel(() => toast(t.classes.key.kept)),
      colleaguesPanel(schoolClass, teacher),
      h(
        "section.panel",
        ask(t.classes.name, t.profile.save, { value: name, maxlength: 40 }, rename),
        link("", "friends", words.allClasses, "/classes"),
        button(".danger", "close", words.delete.title, remove),
      ),
    ),
  );
}

function record(pupil, { pupils }, elsewhere) {
  const who = isolated(pupil.name);

  async function change(changes, name, classmates) {
    const others = classmates.filter(({ id }) => id !== pupil.id);
    if (faultsOf([name], others)[0] === "enrolled") throw new Problem({ code: "name_taken" });
    await api.changePupil(pupil.id, changes);
    refresh();
  }

  const rename = (name) => change({ name }, name, pupils);
  const move = ({ id, name, pupils }) =>
    button("", "next", words.moveTo(isolated(name)), () => change({ class_id: id }, pupil.name, pupils));
  const download = async () => saveFile(`rami-${pupil.name}.jsonl`, await api.pupilsData(pupil.id));

  async function erase() {
    if (!(await confirmed({ ...words.erase, title: words.erasing(who) }))) return;
    await api.erasePupil(pupil.id);
    refresh();
  }

  return h(
    "li",
    h(
      "details",
      h("summary", pictureAndName(pupil)),
      h(
        ".stacked",
        ask(words.nameOf(who), t.profile.save, { value: pupil.name, maxlength: 40 }, rename),
        h(
          ".buttons",
          button("", "download", words.data, download),
          elsewhere.map(move),
          button(".danger", "close", words.erase.yes, erase),
        ),
      ),
    ),
  );
}

function colleaguesPanel({ id, teacher_ids }, teacher) {
  const colleagues = teacher_ids.length - 1;
  const invitation = h(".stacked");

  async function invite() {
    const { code } = await api.newCode(id, "teacher");
    fill(invitation, h("p", words.invitation), unreachableNote(), invitationLink(code));
  }

  async function setTeachers(question, ids, then) {
    if (!(await confirmed(question))) return;
    await api.changeClass(id, { teacher_ids: ids });
    then();
  }

  const others = teacher_ids.filter((each) => each !== teacher.id);
  const dismiss = () => setTeachers(words.dismiss, [teacher.id], refresh);
  const leave = () => setTeachers(words.leave, others, () => go("/classes", { replace: true }));
  fill(invitation, button("", "plus", words.invite, invite));
  return h(
    "section.panel",
    h("h2", words.colleagues(colleagues)),
    invitation,
    colleagues > 0 &&
      h(
        ".buttons",
        button(".quiet", null, words.dismiss.title, dismiss),
        button(".quiet", null, words.leave.title, leave),
      ),
  );
}
