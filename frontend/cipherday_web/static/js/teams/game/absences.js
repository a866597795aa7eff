// The players whom the game is waiting for and who have gone, each with what can be done about it.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { awaitedPlayers, can } from "../logic/room.js";
import { nameText } from "../logic/wording.js";
import { button } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { claimHost } from "../room/room-actions.js";

/** @param {RoomControls} controls */
export const mountAbsences = (controls) =>
  drawnPart(h("section", { class: "card stack notice absences" }), (room) => {
    const absent = awaitedPlayers(room).filter((person) => person.is_away);
    if (!absent.length) return null;
    return absent.map((person) =>
      h(
        "div",
        { class: "stack", "data-person": person.id },
        h("b", { role: "alert" }, t("away", { name: nameText(person) })),
        remedy(room, person, controls),
      ),
    );
  });

/** @param {Room} room @param {Person} person @param {RoomControls} controls */
function remedy(room, { id }, controls) {
  if (can(room, "remove")) {
    return button("away.free", () => controls.send("remove", { player_id: id }));
  }
  if (!room.host?.is_away) {
    return room.host && h("small", {}, t("away.hostCan", { name: nameText(room.host) }));
  }
  return (
    can(room, "claim_host") && [
      h("small", {}, t("away.host")),
      button("move.claim_host", () => claimHost(controls)),
    ]
  );
}
