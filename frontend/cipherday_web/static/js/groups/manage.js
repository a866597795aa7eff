// A member's role in a group, and what its owner can do to the whole of it.
import { toast } from "../shared/announce.js";
import { api, onStatus } from "../shared/api.js";
import { button, field, form } from "../shared/controls.js";
import { confirmDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { errorText, t } from "../shared/i18n.js";
import { showRemote, textInput } from "../shared/screens/parts.js";
import { openScreen } from "../daily/navigation.js";
import { asMember, backToBoard, observerToggle, takePlace } from "./group-parts.js";

/** @param {Group} group @param {() => Promise<void>} reload puts the switch back */
const roleSwitch = (group, reload) =>
  observerToggle(group.is_observer, (isOn) =>
    takePlace(group, isOn).then(
      () => toast(t("saved")),
      (error) => reload().then(() => toast(errorText(error))),
    ),
  );

/** @param {Group} group */
function ownersForms({ id, name }) {
  const input = textInput({ maxlength: 40, value: name });
  const rename = async () => {
    ({ name } = await api("PATCH", `/groups/${id}`, { name: input.value }));
    input.value = name;
    toast(t("saved"));
  };
  const erase = async () => {
    const [title, text] = [t("group.delete"), t("group.deleteText", { name })];
    if (!(await confirmDialog({ title, text, action: title, danger: true }))) return;
    // It is gone already if the reply to an earlier attempt was lost.
    await api("DELETE", `/groups/${id}`).catch(onStatus(404, () => null));
    await openScreen("groups");
    toast(t("group.deleted", { name }));
  };
  const nameField = field(t("group.name"), input);
  return [
    form(rename, h("div", { class: "inline" }, nameField, button("group.rename", "submit"))),
    form(erase, button("group.delete", "submit", "danger")),
  ];
}

/** @param {import("../shared/screens/parts.js").Dialog} dialog @param {string} id */
export function open(dialog, id) {
  showRemote(dialog, (reload) =>
    asMember(id, (group) => [
      roleSwitch(group, reload),
      group.is_owner && ownersForms(group),
      backToBoard(id),
    ]),
  );
}
