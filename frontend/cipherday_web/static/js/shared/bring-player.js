// The receiving end of a transfer, which makes this browser another player's.
import { toast } from "./announce.js";
import { ApiError, forgetPlayer, request } from "./api.js";
import { button, field, form } from "./controls.js";
import { confirmDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { addCatalogue, t } from "./i18n.js";
import { nameOf } from "./names.js";

await addCatalogue((language) => import(`./transfer/text/${language}.js`));

/**
 * Checks a code without spending it. It refuses a wrong one, and this browser's own.
 * @param {string} code
 * @returns whose it is, and what this browser would lose, if anything
 */
export async function checkCode(code) {
  /** @type {Schemas["TransferPreview"]} */
  const { player, replaces } = await request("POST", "/transfer-codes/preview", {
    transfer_code: code,
  });
  if (player.is_you) throw new ApiError({ code: "own_transfer_code", status: 422 });
  const key = replaces?.is_only_session ? "transfer.warning" : "transfer.warningShared";
  return { name: nameOf(player), warning: replaces && t(key, { name: nameOf(replaces) }) };
}

/** @param {string} code @param {() => unknown} onArrival runs before the greeting */
export async function takeOver(code, onArrival) {
  const { player } = await request("POST", "/sessions", { transfer_code: code, replace: true });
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
    const { warning: text } = await checkCode(code.value);
    const question = { title: t("transfer"), action: t("transfer.replace"), danger: true };
    if (text && !(await confirmDialog({ ...question, text }))) return;
    await takeOver(code.value, onArrival);
  };
  const submit = button("transfer.use", "submit");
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
