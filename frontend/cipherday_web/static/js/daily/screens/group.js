// One group: its board for a member, and the invitation for anyone else.
import { api, onStatus } from "../../shared/api.js";
import { bringPlayerButton } from "../../shared/bring-player.js";
import { form } from "../../shared/controls.js";
import { confirmDialog } from "../../shared/dialog.js";
import { fill, h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { userText } from "../../shared/names.js";
import { openScreen } from "../navigation.js";
import { reopen } from "../sync.js";
import { memberCount } from "./groups.js";
import { leaderboard } from "./leaderboard.js";
import { shareableLink } from "./link.js";
import { askName } from "./name.js";
import { button, hint, showRemote, submit } from "./parts.js";

const allGroups = () => button("groups.all", () => openScreen("groups"));

/** @param {Group} group @param {() => Promise<void>} reload */
async function invitation(group, reload) {
  const name = await askName();
  const join = async () => {
    await name.save();
    await api("PUT", `/groups/${group.id}/membership`);
    await reload();
  };
  return [
    h("p", {}, t("group.invited", { members: memberCount(group) })),
    // Whoever has a name is already in their own browser.
    name.element && bringPlayerButton(() => reopen().then(reload)),
    form(join, name.element, submit("group.join")),
  ];
}

/** @param {Group} group */
function membership(group) {
  const leave = async () => {
    /** @type {Group} The others may have left since the board was opened. */
    const { name, member_count, observer_count } = await api("GET", `/groups/${group.id}`);
    const title = t("group.leave");
    const text = t(member_count + observer_count === 1 ? "group.leaveLast" : "group.leaveText", {
      name,
    });
    if (!(await confirmDialog({ title, text, action: title, danger: true }))) return;
    await api("DELETE", `/groups/${group.id}/membership`);
    await openScreen("groups");
  };
  return [
    leaderboard(group),
    shareableLink("group.link", group.url),
    form(leave, h("div", { class: "actions" }, allGroups(), submit("group.leave", "danger"))),
  ];
}

/** @param {import("./parts.js").Dialog} dialog @param {string} id */
export function open(dialog, id) {
  showRemote(dialog, async (reload) => {
    const path = `/groups/${encodeURIComponent(id)}`;
    /** @type {Group | null} */
    const group = await api("GET", path).catch(onStatus(404, () => null));
    if (!group?.id) return [hint("error.group_not_found"), allGroups()];
    fill(dialog.heading, userText(group.name));
    return group.is_member ? membership(group) : invitation(group, reload);
  });
}
