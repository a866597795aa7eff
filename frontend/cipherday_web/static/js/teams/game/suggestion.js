// What a computer teammate proposes. Only a person confirms it.
import { h } from "../../shared/dom.js";
import { button, glyph } from "../ui/elements.js";
import { redraw } from "../ui/redraw.js";
import { quoting } from "../ui/user-text.js";

/**
 * @template T
 * @param {{values: () => T[], edit: (index: number, value: T) => void}} draft
 * @param {string} separator
 */
export function mountSuggestion(draft, separator) {
  const element = h("div", { class: "suggestion", hidden: true });
  /** @type {T[] | null} */
  let suggested = null;
  const use = () => suggested?.forEach((value, index) => draft.edit(index, value));

  /** Call it when the draft changes too. @param {T[] | null} [latest] */
  function show(latest = suggested) {
    suggested = latest;
    element.hidden = !latest;
    if (!latest) return;
    const text = quoting("computer.suggests", { guess: latest.join(separator) });
    const useButton = button("computer.use", use);
    useButton.disabled = latest.every((value, index) => value === draft.values()[index]);
    redraw(element, glyph("computer"), h("p", {}, text), useButton);
  }
  return { element, show };
}
