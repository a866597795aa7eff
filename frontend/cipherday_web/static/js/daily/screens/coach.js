import { api } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { describeRow } from "../board.js";
import { state } from "../state.js";
import { bar, hint, section, showRemote, tiles } from "./parts.js";

/** @param {string} code */
const chip = (code) => h("code", {}, code);

/** @param {"skill" | "luck"} name @param {number} value */
const gauge = (name, value) =>
  h(
    "p",
    { class: "gauge" },
    h("span", {}, t(`coach.${name}`)),
    " ",
    h("b", {}, Math.round(value)),
    h("span", { class: "track" }, bar(value / 100, name)),
  );

/** @param {AnalysisRow} row @param {Row} played */
function review(row, played) {
  const { candidates_before: before, candidates_after: after, remaining } = row;
  const isWin = played.colours.every((colour) => colour === "green");
  const isBest = row.best_guess === row.guess;
  return h(
    "li",
    { class: "card stack review" },
    h(
      "div",
      { class: "tiles", role: "img", "aria-label": describeRow(played) },
      tiles(played.guess, played.colours),
    ),
    h(
      "p",
      { class: "narrowing" },
      h("span", {}, t("coach.codes")),
      " ",
      h("b", {}, t("coach.narrowed", { before, after })),
    ),
    h("div", { class: "gauges" }, gauge("skill", row.skill), gauge("luck", row.luck)),
    h("p", {}, isBest ? t("coach.best") : [t("coach.better"), " ", chip(row.best_guess)]),
    remaining &&
      !isWin &&
      h(
        "p",
        { class: "chips" },
        t("coach.remaining"),
        remaining.flatMap((code) => [" ", chip(code)]),
      ),
  );
}

/** @param {import("./parts.js").Dialog} dialog */
export function open(dialog) {
  const { game } = state;
  showRemote(dialog, async () => {
    if (game?.status !== "finished") return [h("p", {}, t("coach.notYetText"))];
    /** @type {{rows: AnalysisRow[]}} */
    const { rows } = await api("GET", `/games/${game.id}/analysis`);
    const reviews = rows.map((row, index) => review(row, game.guesses[index]));
    return [
      h("ol", { class: "plain stack" }, reviews),
      section("coach.skill", hint("coach.skillText")),
      section("coach.luck", hint("coach.luckText")),
    ];
  });
}
