// Seats in mid-game: why the viewer lost theirs, and who can take one that is free.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { addComputerButton } from "../lobby/computers.js";
import { can, TEAMS, openTeams } from "../logic/room.js";
import { teamLabel } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { seatButton } from "./roster.js";

/** @param {RoomControls} controls */
export const mountSeatNotice = (controls) =>
  drawnPart(h("section", { class: "card stack notice seat-notice" }), (room) => {
    const { was_removed: wasRemoved, was_replaced: wasReplaced, team } = room.you;
    const isPlaying = room.phase !== "lobby" && !room.result;
    const lines = [
      wasRemoved && h("b", {}, t("seat.removed")),
      wasReplaced && !team && h("p", {}, t("seat.replaced")),
      ...(isPlaying && !team ? freeSeats(room, controls) : []),
      ...(isPlaying ? computerOffers(room, controls) : []),
    ];
    return lines.some(Boolean) ? lines : null;
  });

/** @param {Room} room @param {RoomControls} controls */
function freeSeats(room, controls) {
  const seats = openTeams(room).map((team) => seatButton(room, team, controls));
  const vacant = TEAMS.filter((team) => room.teams[team].vacant_seats > 0);
  const obstacles = new Set(vacant.map((team) => room.you.seat_obstacles[team]));
  const offer = [h("p", {}, t("players.freeSeat")), h("div", { class: "actions" }, seats)];
  return [
    ...(seats.length ? offer : []),
    ...[...obstacles].map((code) => code && h("p", {}, t(`error.${code}`))),
  ];
}

/**
 * For the host, while a team has too few players to go on.
 * @param {Room} room @param {RoomControls} controls
 */
function computerOffers(room, controls) {
  return room.waiting_for.map(({ action, team }) => {
    if (action !== "players" || !team || !can(room, "add_computer", team)) return null;
    const attributes = { class: "heading-row", "data-seat": team };
    return h("div", attributes, teamLabel(room, team), addComputerButton(team, controls));
  });
}
