import { toast } from "../../shared/announce.js";
import { api } from "../../shared/api.js";
import { field, form, toggle } from "../../shared/controls.js";
import { displayControls } from "../../shared/display.js";
import { fill, h, setText } from "../../shared/dom.js";
import { errorText, t } from "../../shared/i18n.js";
import { nameOf } from "../../shared/names.js";
import { preferences, setPreferences } from "../../shared/preferences.js";
import { state } from "../state.js";
import { sync } from "../sync.js";
import { hint, remote, submit, textInput } from "./parts.js";
import { zoneOptions } from "./zones.js";

/** @param {boolean} hard */
async function setHardMode(hard) {
  setPreferences({ hard });
  const { game } = state;
  if (!game || game.hard === hard) return;
  if (game.started_at) return toast(t("hard.nextGame"));
  await api("PATCH", `/games/${game.id}`, { hard }).then(sync, (error) => toast(errorText(error)));
}

/**
 * The fields are built once, so that a change of language keeps what was typed.
 * @param {Promise<void>} closed a name that is still unsaved by then is saved
 */
function profileForm(closed) {
  const name = textInput({ maxlength: 30, required: false, autocomplete: "nickname" });
  const zone = h("select");
  /** @type {Player | undefined} */
  let player;

  const savedName = () => (player?.has_name ? player.name : "");
  /** @param {object} changes */
  async function save(changes) {
    player = await api("PATCH", "/me", changes);
    toast(t("saved"));
    await sync();
  }
  const saveName = () => save({ name: name.value.trim() || null });
  /** @param {unknown} error */
  const report = (error) => toast(errorText(error));

  zone.addEventListener("change", () =>
    save({ timezone: zone.value }).catch((error) => {
      zone.value = player?.timezone ?? "";
      report(error);
    }),
  );
  closed.then(() => (name.value.trim() === savedName() ? undefined : saveName().catch(report)));

  return async () => {
    if (!player) {
      player = /** @type {Player} */ (await api("GET", "/me"));
      name.value = savedName();
    }
    name.placeholder = nameOf({ ...player, has_name: false });
    fill(zone, zoneOptions(player.timezone));
    zone.value = player.timezone;
    const naming = h("div", { class: "inline" }, field(t("yourName"), name), submit("save", ""));
    return [form(saveName, naming), field(t("zone"), zone), hint("zone.hint")];
  };
}

/** @param {import("./parts.js").Dialog} dialog */
export function open(dialog) {
  const profile = remote();
  const loadProfile = profileForm(dialog.closed);

  function render() {
    setText(dialog.heading, t("settings"));
    dialog.show(
      ...displayControls(dialog.body, render),
      toggle(t("hard.title"), t("hard.hint"), preferences().hard, setHardMode),
      profile.element,
    );
    profile.load(loadProfile);
  }
  render();
}
