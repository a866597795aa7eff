import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { openHelp } from "../help/help.js";
import { openLastGame } from "../result/last-game.js";
import { openRoomSettings } from "./room-settings.js";
import { can, hasComputers } from "../logic/room.js";
import { button } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { roster } from "../room/roster.js";

/** The teams as they form, and the host's buttons. @param {RoomControls} controls */
export const mountLobby = (controls) =>
  drawnPart(h("section", { class: "card stack lobby" }), (room) => {
    if (room.phase !== "lobby") return null;
    const start = button("move.start", () => controls.send("start"), "primary");
    start.disabled = !can(room, "start");
    const shuffle = button("move.shuffle", () => controls.send("shuffle"));
    shuffle.disabled = room.teams.white.players.length + room.teams.black.players.length < 2;
    const hostButtons = can(room, "shuffle") && h("div", { class: "actions" }, shuffle, start);
    const isHandicapped = room.settings.own_word_count > 0 && hasComputers(room);
    const warning = isHandicapped && h("p", { class: "warning" }, t("computer.ownWords"));
    return [...roster(room, controls), warning, hostButtons, lastGameButton(room)];
  });

/** @param {Room} room */
function lastGameButton({ last_game: game }) {
  if (!game) return null;
  const open = button("lastGame.open", () => openLastGame(game));
  // A button that is redrawn unchanged keeps its listener, and so would keep an older game.
  open.dataset.game = `${game.game}`;
  return open;
}

/** The settings, for everyone to read and the host to change. @param {RoomControls} controls */
export function mountSettings(controls) {
  /** @type {Room} */
  let latest;
  return drawnPart(h("section", { class: "card stack settings" }), (room) => {
    latest = room;
    if (room.phase !== "lobby") return null;
    const { timer, timer_seconds: seconds, language, own_word_count: count } = room.settings;
    const words = count ? t("words.own", { count }) : t(`language.${language}`);
    const facts = [
      fact("settings.variant", t(`variant.${room.variant}`)),
      room.variant === "teams" && fact("settings.timer", t(`timer.${timer}.summary`, { seconds })),
      fact("settings.keywords", words),
    ];
    return [
      h("h3", {}, t("settings")),
      h("dl", {}, facts),
      can(room, "configure") && button("move.configure", () => openRoomSettings(latest, controls)),
      button("help", openHelp),
    ];
  });
}

/** @param {string} key @param {string} value */
const fact = (key, value) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, value));
