import { calendar } from "./calendar.js";
import { hint } from "../../shared/screens/parts.js";

/** @param {import("../../shared/screens/parts.js").Dialog} dialog */
export function open(dialog) {
  dialog.show(hint("archive.hint"), calendar());
}
