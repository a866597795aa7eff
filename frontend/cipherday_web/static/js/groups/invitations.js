// The invitations that this browser has seen and not answered, which wait under Groups.
import { deviceStorage } from "../shared/storage.js";

const MOST_KEPT = 5;

/** @returns {{id: string, name: string}[]} latest first */
export const invitations = () => deviceStorage.get("invitations") ?? [];

/** @param {string} id */
export const dropInvitation = (id) =>
  deviceStorage.set(
    "invitations",
    invitations().filter((other) => other.id !== id),
  );

/** @param {Group} group */
export function keepInvitation({ id, name }) {
  dropInvitation(id);
  deviceStorage.set("invitations", [{ id, name }, ...invitations()].slice(0, MOST_KEPT));
}
