// Brings a player to this device, by a typed code or by the one in a link.
import { hasStatus } from "../shared/api.js";
import { checkCode, takeOver, transferForm } from "../shared/bring-player.js";
import { button, form } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { errorText, t } from "../shared/i18n.js";
import { showRemote } from "../shared/screens/parts.js";
import { gameQuery } from "../daily/address.js";
import { goTo } from "../daily/navigation.js";

const backToGame = () => goTo(gameQuery());

/**
 * @param {import("../shared/screens/parts.js").Dialog} dialog @param {string} code
 * @param {Awaited<ReturnType<typeof checkCode>>} checked
 */
function question(dialog, code, { name, warning }) {
  const confirm = warning
    ? button("transfer.replace", "submit", "danger")
    : button("transfer.accept", "submit", "primary");
  const choices = h("div", { class: "actions" }, button("cancel", dialog.close), confirm);
  return [
    h("p", {}, t("transfer.intro", { name })),
    warning && h("p", { class: "warning" }, warning),
    form(() => takeOver(code, backToGame), choices),
  ];
}

/** @param {import("../shared/screens/parts.js").Dialog} dialog @param {string} [code] */
export function open(dialog, code) {
  if (code === undefined) return dialog.show(transferForm(backToGame));
  showRemote(dialog, () =>
    checkCode(code).then(
      (checked) => question(dialog, code, checked),
      (error) => {
        if (!hasStatus(error, 422)) throw error;
        return [h("p", { class: "problem" }, errorText(error)), button("close", dialog.close)];
      },
    ),
  );
}
