// The screen that the offer of a recovery key leads to.
import { api } from "../shared/api.js";
import { keyMaker } from "../shared/recovery-key.js";
import { showRemote } from "../shared/screens/parts.js";

/** @param {import("../shared/screens/parts.js").Dialog} dialog */
export function open(dialog) {
  showRemote(dialog, async () => [keyMaker(await api("GET", "/me"))]);
}
