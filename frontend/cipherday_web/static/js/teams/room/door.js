// The host's say in who comes in: the lock, and letting back someone who was removed.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { userText } from "../../shared/names.js";
import { personName } from "../logic/wording.js";

/** @param {Room} room @param {RoomControls} controls */
export function door({ you, locked, removed }, { send }) {
  if (!you.is_host) return null;
  const rows = removed.map(({ id, name }) => {
    const letBack = button("move.let_back", () => send("let_back", { player_id: id }), "link");
    letBack.dataset.person = id;
    const shownName = name === null ? t("removed.unnamed") : userText(personName({ id, name }));
    return h("li", {}, h("div", {}, h("b", {}, shownName), h("small", {}, t("removed"))), letBack);
  });
  const toggle = () => send("configure", { locked: !locked });
  return h(
    "div",
    { class: "door" },
    h(
      "div",
      { class: "heading-row" },
      h("small", {}, t(locked ? "lock.isOn" : "lock.isOff")),
      button(locked ? "lock.open" : "lock.close", toggle, "link"),
    ),
    h("ul", { class: "people", hidden: !rows.length }, rows),
  );
}
