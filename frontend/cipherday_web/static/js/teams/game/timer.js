import { announce } from "../../shared/announce.js";
import { h, setAttributes, setText } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { countdown } from "../live/countdown.js";
import { glyph } from "../ui/elements.js";

const LOW_SECONDS = 10;

/** The sand timer, as a ring that empties. @returns {Part} */
export function mountTimer() {
  const figure = h("b");
  const element = h("p", { class: "timer", role: "timer" }, glyph("hourglass"), figure);
  let fullSeconds = 1;
  let level = "ample";

  const countTo = countdown((left) => {
    element.hidden = left === null;
    const seconds = Math.min(left ?? fullSeconds, fullSeconds);
    const label = seconds ? t("timer.left", { count: seconds }) : t("timer.up");
    const before = level;
    level = seconds === 0 ? "up" : seconds <= LOW_SECONDS ? "low" : "ample";
    if (left !== null && level !== before) announce(label);
    setText(figure, `${seconds}`);
    setAttributes(element, { "data-level": level, "aria-label": label });
    element.style.setProperty("--left", `${seconds / fullSeconds}turn`);
  });

  return {
    element,
    update(room) {
      fullSeconds = room.settings.timer_seconds;
      countTo(room.deadline);
    },
  };
}
