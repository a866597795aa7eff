import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { share } from "../share.js";

/** A link to hand out, with its button. @param {string} labelKey @param {string} url */
export function shareableLink(labelKey, url) {
  const input = h("input", {
    type: "url",
    readonly: true,
    value: url,
    onfocus: () => input.select(),
  });
  return h(
    "div",
    { class: "inline" },
    field(t(labelKey), input),
    button("shareLink", () => share(url), "primary"),
  );
}
