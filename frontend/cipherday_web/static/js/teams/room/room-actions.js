// The rarer moves, out of the way at the foot of the room.
import { confirmDialog } from "../../shared/dialog.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { askName, onceNamed } from "../player/name-dialog.js";
import { can } from "../logic/room.js";
import { button } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { openInvitation } from "./invitation.js";

/** @param {MoveName} name */
const confirmed = (name) =>
  confirmDialog({
    title: t(`move.${name}`),
    text: t(`move.${name}.text`),
    action: t(`move.${name}`),
    danger: name !== "claim_host",
  });

/** @param {RoomControls} controls */
export const claimHost = async ({ send }) => (await confirmed("claim_host")) && send("claim_host");

/** @param {RoomControls} controls */
export function mountRoomActions(controls) {
  const { send } = controls;
  let holdsSeatInPlay = false;

  /** @type {[MoveName, () => Promise<unknown>][]} */
  const actions = [
    ["enter", () => onceNamed(() => send("enter"))],
    ["claim_host", () => claimHost(controls)],
    ["leave_seat", async () => (await mayGo("leave_seat")) && send("leave_seat")],
    ["abandon", async () => (await confirmed("abandon")) && send("abandon")],
    ["leave", leave],
  ];

  /** @param {MoveName} name */
  const mayGo = async (name) => !holdsSeatInPlay || confirmed(name);

  async function leave() {
    if (!(await mayGo("leave"))) return;
    await send("leave");
    location.assign("/teams");
  }

  return drawnPart(h("div", { class: "actions room-actions" }), (room) => {
    holdsSeatInPlay = room.you.team !== null && room.phase !== "lobby" && !room.result;
    const open = actions.filter(([name]) => can(room, name));
    return [
      room.phase !== "lobby" && button("invite", () => void openInvitation(room)),
      !can(room, "enter") && button("name.change", askName),
      open.map(([name, action]) => button(`move.${name}`, action)),
    ];
  });
}
