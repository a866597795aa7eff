// Players' results, as groups and challenges show them.
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { userText } from "../names.js";

/** @param {string} name */
export const playerCell = (name, isYou = false) =>
  h("th", { scope: "row" }, userText(name), " ", isYou && h("small", {}, t("you")));

/**
 * It scrolls sideways by itself when text is enlarged, and so must take the keyboard's focus.
 * @param {string[]} columns @param {HTMLElement[]} rows
 */
export function resultsTable(columns, rows) {
  const headings = columns.map((name) =>
    h("th", { scope: "col", class: name === "player" && name }, t(`column.${name}`)),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h("div", { class: "results", tabindex: 0 }, table);
}
