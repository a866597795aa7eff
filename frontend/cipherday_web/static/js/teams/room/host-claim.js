import { button } from "../../shared/controls.js";
import { h, setText } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { countdown } from "../live/countdown.js";
import { can } from "../logic/room.js";
import { nameText } from "../logic/wording.js";
import { redraw } from "../ui/redraw.js";

/** A pending request to replace the host. @param {RoomControls} controls @returns {Part} */
export function mountHostClaim({ send }) {
  const [request, timeLeft, answer] = [h("b"), h("span"), h("div", { class: "actions" })];
  const text = h("p", {}, request, " ", timeLeft);
  const element = h("section", { class: "card stack notice" }, text, answer);
  const countTo = countdown((count) =>
    setText(timeLeft, count === null ? "" : t("claim.passes", { count })),
  );
  return {
    element,
    update(room) {
      const claim = room.host_claim;
      element.hidden = !claim;
      answer.hidden = !can(room, "keep_host");
      setText(request, claim ? t("claim.asked", { name: nameText(claim.player) }) : "");
      countTo(claim?.passes_at ?? null);
      redraw(
        answer,
        !answer.hidden && button("move.keep_host", () => send("keep_host"), "primary"),
      );
    },
  };
}
