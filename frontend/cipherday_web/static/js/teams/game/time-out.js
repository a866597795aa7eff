// What an enforced timer did to a team's clues.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { drawnPart } from "../ui/redraw.js";
import { refusalText } from "../ui/user-text.js";

/** Tells the Encryptor at once, since their clues may not be shown until later. */
export const mountTimeOutNotice = () =>
  drawnPart(h("section", { class: "card stack notice" }), ({ time_out: timeOut, you, round }) => {
    if (!you.is_encryptor || timeOut?.team !== you.team || timeOut.round !== round) return null;
    const reasons = timeOut.refusals.map((refusal) => h("p", {}, refusalText(refusal)));
    const outcome = reasons.length ? "timeOut.yours.illegal" : "timeOut.yours";
    return [h("b", {}, t(outcome, { count: reasons.length })), reasons];
  });

/** Tells everyone why the clues on show have blanks. @param {Room} room */
export function timeOutText({ shown_clues: shown, time_out: timeOut }) {
  const blanks = (shown?.clues ?? []).flatMap((clue, index) => {
    const cause = timeOut?.illegal_clues.includes(index) ? "illegal" : "unwritten";
    return clue ? [] : [t(`timeOut.${cause}`, { number: index + 1 })];
  });
  return [t("timeOut"), ...blanks].join(" ");
}
