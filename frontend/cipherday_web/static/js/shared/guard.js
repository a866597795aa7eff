// Makes a double tap or a held key count once, on both pages, whatever it lands on.
// A control that is meant to be pressed in quick succession opts out with `data-repeats`.
import { tabStorage } from "./storage.js";

const DOUBLE_TAP_MS = 500;
const SLOW_REPLY_MS = 5000;
const REACH_PX = 28;
const CONTROLS = "button, a, summary, label:not(.field)";

const root = document.documentElement;
/** @type {{x: number, y: number, at: number} | null} Stored, since a tap may load another page. */
let lastTap = tabStorage.get("tap");
let shieldTimer = 0;
let isStray = false;
/** @type {{control: Element, at: number} | null} */
let lastKeyPress = null;

/**
 * Ignores taps where the last one fell, for a moment. Every tap on a control does this itself.
 * Call it again when a slow reply puts a new control there.
 */
export function shieldLastTap() {
  if (!lastTap || Date.now() - lastTap.at > SLOW_REPLY_MS) return;
  // base.css covers the spot, so that nothing under it looks hovered or pressed.
  const area = `${lastTap.y - REACH_PX}px auto auto ${lastTap.x - REACH_PX}px`;
  root.style.setProperty("--shield", area);
  root.style.setProperty("--reach", `${REACH_PX}px`);
  root.toggleAttribute("data-shielded", true);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => root.removeAttribute("data-shielded"), DOUBLE_TAP_MS);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** When it happened, which on a busy phone is well before it is handled. @param {Event} event */
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

/** @param {PointerEvent} event */
function onPointerDown(event) {
  isStray = false;
  if (!lastTap) return;
  const { x, y, at } = lastTap;
  const isNear = Math.max(Math.abs(event.clientX - x), Math.abs(event.clientY - y)) < REACH_PX;
  const isSoon = root.hasAttribute("data-shielded") || Math.abs(timeOf(event) - at) < DOUBLE_TAP_MS;
  isStray = isNear && isSoon;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  const isGuarded = control && !control.closest("[data-repeats]");
  const at = timeOf(event);
  if (event.detail) {
    if (isStray) swallow(event);
    lastTap = isStray || isGuarded ? { x: event.clientX, y: event.clientY, at } : null;
    tabStorage.set("tap", lastTap);
    shieldLastTap();
  } else if (isGuarded && control === document.activeElement) {
    // A click with no count comes from a keyboard or a screen reader.
    if (lastKeyPress?.control === control && at - lastKeyPress.at < DOUBLE_TAP_MS) swallow(event);
    lastKeyPress = { control, at };
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.key !== "Enter" && event.key !== " ") lastKeyPress = null;
  const isHeld = event.repeat && event.key === "Enter";
  if (isHeld && !target.closest("textarea, [data-repeats]")) swallow(event);
}

addEventListener("pointerdown", onPointerDown, true);
// A stray tap must not move the focus either.
addEventListener("mousedown", (event) => isStray && swallow(event), true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKeyDown, true);
if (lastTap && Date.now() - lastTap.at < DOUBLE_TAP_MS) shieldLastTap();
