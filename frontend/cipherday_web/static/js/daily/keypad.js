// Every way to type: the keys on screen, a keyboard, a paste.
import { byId, h, setAttributes, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { keyInput } from "./logic.js";
import { press } from "./play.js";

const keypad = byId("keypad");
const isCovered = () => keypad.hidden || document.querySelector("dialog[open]");

/** Takes focus off the last button used, or Enter would press it again. @param {string} input */
function type(input) {
  byId("game").focus({ preventScroll: true });
  press(input);
}

/** @param {string} input @param {Record<string, string>} attributes @param {(Node | string)[]} face */
function key(input, attributes, ...face) {
  // A click with no count comes from a keyboard or a screen reader, which needs its place kept.
  const onclick = (/** @type {MouseEvent} */ event) => (event.detail ? type : press)(input);
  return keypad.appendChild(h("button", { "data-key": input, onclick, ...attributes }, face));
}

const cost = h("small");
const digits = [..."1234567890"].map((digit) =>
  key(digit, { "data-repeats": "" }, h("span", { class: "tile" }, digit)),
);
const joker = key("joker", {}, h("span", { "data-text": "joker" }), " ", cost);
key("erase", { "data-label": "erase", "data-repeats": "" });
key("enter", { "data-text": "enter", class: "primary" });

addEventListener("keydown", (event) => {
  const input = keyInput(event);
  const isForControl = input === "enter" && document.activeElement?.matches("button, a");
  if (!input || isForControl || isCovered()) return;
  event.preventDefault();
  if (!event.repeat || input === "erase") type(input);
});

addEventListener("paste", (event) => {
  const pasted = event.clipboardData
    ?.getData("text")
    .normalize("NFKC")
    .replace(/[\s.,-]/g, "");
  if (pasted?.match(/^\d{1,5}$/) && !isCovered()) type(pasted);
});

/** @param {Game | null} game */
export function updateKeypad(game) {
  for (const button of digits) {
    const digit = button.dataset.key ?? "";
    const colour = game?.keypad[digit];
    setAttributes(button.children[0], { "data-look": colour });
    setAttributes(button, { "aria-label": colour && `${digit}, ${t(colour)}` });
  }
  setText(cost, game?.result ? t("free") : "−60");
  setAttributes(joker, { "aria-disabled": `${!game?.moves.includes("joker")}` });
}
