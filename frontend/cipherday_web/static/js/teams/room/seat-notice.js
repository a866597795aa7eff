// For a viewer with no seat: why they have none, and which one they can take.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { TEAMS, isPlaying, isShutOut, openTeams } from "../logic/room.js";
import { drawnPart } from "../ui/redraw.js";
import { seatButton } from "./roster.js";

/** @param {RoomControls} controls */
export const mountSeatNotice = (controls) =>
  drawnPart(h("section", { class: "card stack notice seat-notice" }), (room) => {
    const { you } = room;
    if (you.team) return null;
    if (isShutOut(room)) {
      return [h("b", {}, t(`error.${you.was_removed ? "removed_from_room" : "room_locked"}`))];
    }
    const lines = [
      you.was_freed && h("b", {}, t("seat.freed")),
      ...(isPlaying(room) || you.was_freed ? seats(room, controls) : []),
    ];
    return lines.some(Boolean) ? lines : null;
  });

/** @param {Room} room @param {RoomControls} controls */
function seats(room, controls) {
  const { former_team: former, seat_obstacles: obstacles, was_replaced: wasReplaced } = room.you;
  const open = openTeams(room);
  if (former && open.includes(former)) return [seatButton(room, former, controls)];
  const buttons =
    room.phase === "lobby" ? [] : open.map((team) => seatButton(room, team, controls));
  const wanted = TEAMS.filter((team) => team === former || room.teams[team].vacant_seats > 0);
  const reasons = new Set(wanted.map((team) => obstacles[team]));
  return [
    wasReplaced && h("p", {}, t("seat.replaced")),
    buttons.length > 0 && h("p", {}, t("players.freeSeat")),
    buttons.length > 0 && h("div", { class: "actions" }, buttons),
    ...[...reasons].map((code) => code && h("p", {}, t(`error.${code}`))),
  ];
}
