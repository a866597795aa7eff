import { field, form } from "../../shared/controls.js";
import { openDialog } from "../../shared/dialog.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { chosenName, saveName } from "./player.js";

export const nameInput = () =>
  h("input", {
    value: chosenName(),
    required: true,
    maxlength: 30,
    autocomplete: "nickname",
    dir: "auto",
  });

/** Resolves when the dialog closes, with or without a new name. */
export function askName() {
  const input = nameInput();
  const save = () => saveName(input.value).then(dialog.close);
  const submit = h("button", { class: "button primary" }, t("continue"));
  const dialog = openDialog(t("name.title"), form(save, field(t("name"), input), submit));
  input.focus();
  return dialog.closed;
}

/** Asks a newcomer for their name before a move that shows it. @param {() => unknown} move */
export async function onceNamed(move) {
  if (!chosenName()) await askName();
  if (chosenName()) await move();
}
