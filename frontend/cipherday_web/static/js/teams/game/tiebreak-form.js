// The team's shared guess at the other team's four keywords.
import { form } from "../../shared/controls.js";
import { confirmDialog } from "../../shared/dialog.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { rivalOf } from "../logic/room.js";
import { hunchesAbout } from "../player/device-state.js";
import { draftFields } from "./draft-fields.js";
import { digit, worded } from "../ui/elements.js";
import { clueList } from "./clues.js";
import { mountSuggestion } from "./suggestion.js";

/** @param {Room["drafts"]} drafts */
const copyOf = (drafts) => ({ values: drafts.keywords, revision: drafts.revision });

/** @param {Room} room @param {RoomControls} controls @returns {Part} */
export function mountTiebreakForm(room, { send, saveDraft }) {
  const rival = rivalOf(/** @type {Team} */ (room.you.team));
  const draft = draftFields(room, {
    name: "tiebreak",
    count: 4,
    maxLength: 30,
    save(edits) {
      const changes = edits.map(([index, word]) => ({ index, word }));
      return saveDraft("edit_keyword_draft", { changes }).then(copyOf);
    },
  });
  const fields = room.teams[rival].notes.map((clues, index) => {
    const input = draft.inputs[index];
    const label = `tiebreak.keyword${index + 1}`;
    input.setAttribute("data-label", label);
    input.setAttribute("aria-label", t(label));
    const prompt = h("div", { class: "prompt" }, digit(index + 1), clueList(clues));
    return h("div", { class: "field" }, prompt, input);
  });

  function fillGapsWithHunches() {
    for (const [index, hunch] of hunchesAbout(room, rival).entries()) {
      if (hunch && !draft.values()[index]) draft.edit(index, hunch);
    }
  }
  const useHunches = worded("button", "tiebreak.hunches", {
    type: "button",
    class: "button",
    onclick: fillGapsWithHunches,
  });

  async function submit() {
    const keywords = draft.values();
    const isComplete = keywords.every((word) => word.trim());
    const question = {
      title: t("tiebreak.gaps"),
      text: t("tiebreak.gaps.text"),
      action: t("tiebreak.gaps.action"),
    };
    if (isComplete || (await confirmDialog(question))) await send("guess_keywords", { keywords });
  }

  const suggestion = mountSuggestion(draft, ", ");
  const confirm = worded("button", "tiebreak.confirm", { class: "button primary" });
  return {
    element: form(
      submit,
      worded("h3", "tiebreak.title"),
      suggestion.element,
      fields,
      h("div", { class: "actions" }, useHunches, confirm),
      h("div", { class: "heading-row" }, worded("small", "tiebreak.shared"), draft.note),
    ),
    close: draft.close,
    update(room) {
      useHunches.hidden = !hunchesAbout(room, rival).some(Boolean);
      draft.receive(copyOf(room.drafts));
      suggestion.show(room.suggestions.keywords);
    },
  };
}
