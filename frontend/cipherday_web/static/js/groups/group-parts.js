// What the screens of one group share.
import { ApiError, api, onStatus } from "../shared/api.js";
import { button, toggle } from "../shared/controls.js";
import { t } from "../shared/i18n.js";
import { hint } from "../shared/screens/parts.js";
import { openScreen } from "../daily/navigation.js";
import { dropInvitation } from "./invitations.js";

/** @typedef {import("../shared/screens/parts.js").Content} Content */

/** @param {Group} group */
export const memberCount = (group) => t("group.members", { count: group.member_count });

/** @param {Group} group */
export const headcount = (group) =>
  group.observer_count
    ? `${memberCount(group)}, ${t("group.observers", { count: group.observer_count })}`
    : memberCount(group);

export const allGroups = () => button("groups.all", () => openScreen("groups"));

/** @param {string} id */
export const backToBoard = (id) => button("group.board", () => openScreen("group", id));

/**
 * A screen's content, or why there is none: a link or Back may lead to a group that is gone.
 * @param {string} id
 * @param {(group: Group) => Content | Promise<Content>} content
 */
export async function withGroup(id, content) {
  const path = `/groups/${encodeURIComponent(id)}`;
  /** @type {Group | null} */
  const group = await api("GET", path).catch(onStatus(404, () => null));
  if (!group?.id || group.is_member || group.is_removed) dropInvitation(id);
  if (!group?.id) return [hint("error.group_not_found"), allGroups()];
  if (group.is_removed) return [hint("error.removed_from_group"), allGroups()];
  return content(group);
}

/** As `withGroup`, for a screen that only members have. @type {typeof withGroup} */
export const asMember = (id, content) =>
  withGroup(id, (group) =>
    group.is_member ? content(group) : [hint("error.not_a_member"), allGroups()],
  );

/** @param {boolean} isOn @param {(isOn: boolean) => void} onChange */
export const observerToggle = (isOn, onChange) =>
  toggle(t("group.observe"), t("group.observeHint"), isOn, onChange);

/** @param {boolean} isOn @param {(isOn: boolean) => void} onChange */
export const lockToggle = (isOn, onChange) =>
  toggle(t("group.lock"), t("group.lockHint"), isOn, onChange);

/** Joins, or changes a member's role. @param {Group} group @param {boolean} observer */
export const takePlace = (group, observer) =>
  api("PUT", `/groups/${group.id}/membership`, { observer }).catch((error) => {
    // The API has one code for both limits.
    const isAboutObservers = observer && error.code === "group_full";
    throw isAboutObservers ? new ApiError({ ...error, code: "observers_full" }) : error;
  });
