// Stays in sight, saying what to do or who is awaited.
import { h, setAttributes, setText } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { stageOf, statusOf } from "../logic/status.js";
import { mountTimer } from "../game/timer.js";

/** @returns {Part} */
export function mountStatusBar() {
  const [stage, headline, detail] = [h("p", { class: "stage" }), h("h2"), h("p")];
  const timer = mountTimer();
  const text = h("div", {}, stage, headline, detail);
  const element = h("div", { class: "status", tabindex: -1 }, text, timer.element);
  return {
    element,
    update(room) {
      const status = statusOf(room);
      setAttributes(element, { "data-yours": status.isYourMove });
      setText(stage, stageOf(room));
      setText(headline, status.headline);
      setText(detail, status.detail);
      timer.update(room);
      // The title shows whose move it is while the tab is in the background.
      document.title = `${status.isYourMove ? "● " : ""}${status.headline} · ${t("title")}`;
    },
  };
}
