import { openDialog } from "../../shared/dialog.js";
import { displayControls } from "../../shared/display.js";
import { setText } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";

export function openPreferences() {
  const dialog = openDialog(t("preferences"));

  function render() {
    setText(dialog.heading, t("preferences"));
    dialog.show(...displayControls(dialog.body, render));
  }
  render();
}
