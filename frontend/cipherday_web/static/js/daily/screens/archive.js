import { calendar } from "./calendar.js";
import { hint } from "./parts.js";

/** @param {import("./parts.js").Dialog} dialog */
export function open(dialog) {
  dialog.show(hint("archive.hint"), calendar());
}
