// Adds what was played here, typically in a chat app's browser, to one's usual player.
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { showRemote } from "../shared/screens/parts.js";
import { transferTicket } from "./ticket.js";

/** @param {import("../shared/screens/parts.js").Dialog} dialog */
export function open(dialog) {
  showRemote(dialog, async () => [h("p", {}, t("usual.how")), await transferTicket()]);
}
