// Shows how the server reads a pasted word list, while it is still being edited.
import { api } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { errorText, t } from "../../shared/i18n.js";
import { userText } from "../../shared/names.js";

const DELAY_MS = 300;
const WORDS_SHOWN = 30;
const DROP_REASONS = ["heading", "comment", "column", "repeat", "too_long", "no_word"];

/** @param {HTMLTextAreaElement} field */
export function wordPreview(field) {
  const element = h("div", { class: "word-preview", role: "status" });
  let timer = 0;

  async function show() {
    const words = field.value;
    const content = words
      ? await api("POST", "/word-lists/preview", { words }).then(summary, failure)
      : [];
    if (words !== field.value) return;
    fill(element, content);
    element.scrollIntoView({ block: "nearest" });
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, DELAY_MS);
  });
  return element;
}

/** @param {unknown} error */
const failure = (error) => [h("p", { class: "problem" }, errorText(error))];

/** @param {Schemas["WordListPreview"]} preview */
function summary({
  words,
  word_count: count,
  is_sampled: isSampled,
  dropped,
  dropped_count: droppedCount,
}) {
  const chips = words.slice(0, WORDS_SHOWN).map((word) => h("li", {}, userText(word)));
  const reasons = dropped.map(({ text, reason }) => {
    const why = DROP_REASONS.includes(reason) && h("small", {}, " · ", t(`words.${reason}`));
    return h("li", {}, userText(text), why);
  });
  return [
    h("b", {}, t("words.read", { count })),
    count > 0 && h("ul", { class: "chips" }, chips, count > WORDS_SHOWN && h("li", {}, "…")),
    isSampled && h("small", {}, t("words.sampled")),
    droppedCount > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("words.dropped", { count: droppedCount })),
        h("ul", {}, reasons),
      ),
  ];
}
