// A chat app opens an invitation in a browser of its own, where the visitor is a new player.
// They are offered their usual one before they take a name or a seat.
import { bringPlayerButton } from "../../shared/bring-player.js";
import { h } from "../../shared/dom.js";
import { personOf } from "../logic/room.js";
import { chosenName } from "../player/player.js";

/** @returns {Part} */
export function mountNewcomerOffer() {
  const element = h(
    "div",
    { class: "actions" },
    bringPlayerButton(() => location.reload()),
  );
  return {
    element,
    update(room) {
      element.hidden = Boolean(chosenName() || personOf(room, room.you.id));
    },
  };
}
