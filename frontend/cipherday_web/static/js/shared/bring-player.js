// The receiving end of a transfer, which makes this browser another player's.
import { toast } from "./announce.js";
import { forgetPlayer, onStatus, request } from "./api.js";
import { field, form } from "./controls.js";
import { confirmDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { nameOf } from "./names.js";

/** What this device would lose, or null when its player has done nothing or does not exist. */
export async function lossWarning() {
  /** @type {Export | null} */
  const held = await request("GET", "/me/export").catch(onStatus(401, () => null));
  if (!held) return null;
  const { player, games, groups, rooms } = held;
  const hasHistory = games.some((game) => game.started_at) || groups.length || rooms.length;
  return hasHistory ? t("transfer.warning", { name: nameOf(player) }) : null;
}

/** @param {string} code @param {() => unknown} onArrival runs before the greeting */
export async function takeOver(code, onArrival) {
  const { player } = await request("POST", "/sessions", { transfer_code: code });
  forgetPlayer();
  await onArrival();
  toast(t("transfer.done", { name: nameOf(player) }));
}

/** @param {() => unknown} onArrival */
export function transferForm(onArrival) {
  const code = h("input", {
    class: "code-input",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const receive = async () => {
    const text = await lossWarning();
    const question = { title: t("transfer"), action: t("transfer.replace"), danger: true };
    if (text && !(await confirmDialog({ ...question, text }))) return;
    await takeOver(code.value, onArrival);
  };
  const submit = h("button", { class: "button" }, t("transfer.use"));
  return form(receive, h("p", {}, t("transfer.how")), field(t("transfer.code"), code), submit);
}

/**
 * For invitations: a chat app opens them in a browser of its own, which has a new player.
 * @param {() => unknown} onArrival
 */
export function bringPlayerButton(onArrival) {
  const onclick = () => {
    const arrive = () => dialog.close().then(onArrival);
    const dialog = openDialog(t("transfer"), transferForm(arrive));
  };
  const attributes = { type: "button", class: "button", "data-text": "bringPlayer", onclick };
  return h("button", attributes, t("bringPlayer"));
}
