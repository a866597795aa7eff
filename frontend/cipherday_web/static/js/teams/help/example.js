import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { KEYWORD_NUMBERS } from "../logic/room.js";
import { digit, keywordTile } from "../ui/elements.js";

const CODE = [3, 4, 2];

/** Four keywords and the clues for one code: the whole idea at a glance. */
export function example() {
  const keywords = KEYWORD_NUMBERS.map((number) => t(`example.keyword${number}`));
  const clues = CODE.map((number) => h("li", {}, t(`example.clue${number}`), digit(number)));
  return h(
    "figure",
    { class: "example stack" },
    h("ol", { class: "keyword-tiles" }, keywords.map(keywordTile)),
    h("ol", { class: "example-clues" }, clues),
    h("figcaption", { class: "muted" }, t("example.caption")),
  );
}
