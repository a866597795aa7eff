// The player on this device, and the name that others see.
import { api, currentPlayer } from "../../shared/api.js";

/** @type {Player | undefined} */
let player;

export async function loadPlayer() {
  player = await currentPlayer();
}

/** Empty until the player has chosen one. */
export const chosenName = () => (player?.has_name ? player.name : "");

/** @param {string} name */
export async function saveName(name) {
  if (name !== chosenName()) player = await api("PATCH", "/me", { name });
}
