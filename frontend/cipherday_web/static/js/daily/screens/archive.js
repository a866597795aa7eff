import { calendar } from "./calendar.js";

/** @param {import("../../shared/screens/parts.js").Dialog} dialog */
export function open(dialog) {
  dialog.show(calendar());
}
