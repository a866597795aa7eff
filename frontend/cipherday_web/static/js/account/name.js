import { api } from "../shared/api.js";
import { field } from "../shared/controls.js";
import { t } from "../shared/i18n.js";
import { textInput } from "../shared/screens/parts.js";

/** A field for a player who has only a generated name, by which no friend would know them. */
export async function askName() {
  /** @type {Player} */
  const player = await api("GET", "/me");
  const input = textInput({ maxlength: 30, autocomplete: "nickname" });
  return {
    element: !player.has_name && field(t("yourName"), input),
    save: async () => player.has_name || api("PATCH", "/me", { name: input.value }),
  };
}
