import { button } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { hint, section } from "../../shared/screens/parts.js";
import { describeRow, tiles } from "../board.js";

/** @type {Colour[]} */
const COLOURS = ["green", "orange", "grey"];

/** @param {string} guess @param {Colour[]} colours */
const example = (guess, colours) =>
  h(
    "div",
    {
      class: "row",
      role: "img",
      "data-state": "played",
      "aria-label": describeRow({ guess, colours }),
    },
    tiles(guess, colours),
  );

/** @param {string} key */
const paragraph = (key) => h("p", {}, t(key));

/** @param {import("../../shared/screens/parts.js").Dialog} dialog */
export function open(dialog) {
  const legend = COLOURS.map((colour, index) =>
    h(
      "li",
      {},
      h("span", { "aria-hidden": "true" }, tiles("734"[index], [colour])),
      t(`help.${colour}`),
    ),
  );
  dialog.show(
    paragraph("help.goal"),
    h("ul", { class: "legend plain stack" }, legend),
    section(
      "help.repeats",
      example("77777", ["green", "grey", "grey", "green", "grey"]),
      paragraph("help.repeatsText"),
    ),
    section("help.typing", paragraph("help.typingText")),
    section("joker", paragraph("help.jokerText")),
    section("help.score", paragraph("help.scoreText"), paragraph("help.lossText")),
    section("help.day", paragraph("help.dayText")),
    button("help.play", dialog.close, "primary"),
    hint("unofficial"),
  );
}
