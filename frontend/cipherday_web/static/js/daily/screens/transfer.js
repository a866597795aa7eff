// Brings a player to this device, by a typed code or by the one in a link.
import { lossWarning, takeOver, transferForm } from "../../shared/bring-player.js";
import { form } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { gameQuery } from "../address.js";
import { goTo } from "../navigation.js";
import { button, showRemote, submit } from "./parts.js";

const backToGame = () => goTo(gameQuery());

/** @param {import("./parts.js").Dialog} dialog @param {string} [code] */
export function open(dialog, code) {
  if (code === undefined) return dialog.show(transferForm(backToGame));
  showRemote(dialog, async () => {
    const warning = await lossWarning();
    const confirm = warning ? submit("transfer.replace", "danger") : submit("transfer.accept");
    const choices = h("div", { class: "actions" }, button("cancel", dialog.close), confirm);
    return [
      h("p", {}, t("transfer.intro")),
      warning && h("p", { class: "warning" }, warning),
      form(() => takeOver(code, backToGame), choices),
    ];
  });
}
