// Ways to play for a lobby that is short of people.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { TEAMS, can, everyone, hasComputers, missingPlayers } from "../logic/room.js";
import { nameText } from "../logic/wording.js";
import { preferredLevel } from "./levels.js";
import { drawnPart } from "../ui/redraw.js";

/** @param {RoomControls} controls */
export function mountLobbyOffers({ send }) {
  /** @type {Team[]} One entry for each player who is missing. */
  let emptySeats = [];

  async function fillWithComputers() {
    for (const team of emptySeats) await send("add_computer", { team, level: preferredLevel() });
  }

  return drawnPart(h("section", { class: "card stack offers" }), (room) => {
    emptySeats = TEAMS.flatMap((team) => Array(missingPlayers(room, team)).fill(team));
    if (room.phase !== "lobby" || !emptySeats.length || hasComputers(room)) return null;
    const headcount = room.variant === "teams" ? everyone(room).length : 0;
    const canFill = can(room, "add_computer", emptySeats[0]) && !room.spectators.length;
    const trio = can(room, "configure")
      ? [
          h("p", {}, t("offer.trio")),
          button("offer.trio.play", () => send("configure", { variant: "trio" }), "primary"),
        ]
      : [room.host && h("p", {}, t("offer.trio.host", { name: nameText(room.host) }))];
    const offers = [
      ...(headcount === 3 ? trio : []),
      canFill && headcount === 2 && h("p", {}, t("offer.pair")),
      canFill && button("offer.fill", fillWithComputers),
    ];
    return offers.some(Boolean) ? offers : null;
  });
}
