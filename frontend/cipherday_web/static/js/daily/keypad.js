// Every way to type: the keys on screen, a keyboard, a paste.
import { byId, h, setAttributes, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { keyInput, pastedDigits } from "./logic.js";
import { press } from "./moves.js";

const keypad = byId("keypad");
const isCovered = () => document.querySelector("dialog[open]");

/** Takes focus off the last button used, or Enter would press it again. @param {string} input */
function type(input) {
  if (!keypad.hidden) byId("game").focus({ preventScroll: true });
  press(input);
}

/** @param {string} input @param {Record<string, string>} attributes @param {(Node | string)[]} face */
function key(input, attributes, ...face) {
  // A click with no count comes from a keyboard or a screen reader, whose focus must stay put.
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

/** @type {Element | null} A dialog gives the focus back to the button that was clicked. */
let clicked = null;

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.detail && !target.closest("dialog")) clicked = target.closest("button, a");
});

/** Enter belongs to a button only if the player went there by keyboard, or has no row to play. */
function isControlChosen() {
  const focused = document.activeElement;
  return focused?.matches("button, a") && (focused !== clicked || keypad.hidden);
}

addEventListener("keydown", (event) => {
  if (isCovered()) return;
  if (event.key === "Tab") clicked = null;
  const input = keyInput(event);
  if (!input || (input === "enter" && isControlChosen())) return;
  event.preventDefault();
  if (!event.repeat || input === "erase") type(input);
});

addEventListener("paste", (event) => {
  const pasted = pastedDigits(event.clipboardData?.getData("text") ?? "");
  if (pasted && !isCovered()) type(pasted);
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
