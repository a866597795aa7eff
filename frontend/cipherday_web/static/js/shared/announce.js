import { h } from "./dom.js";

const TOAST_MS = 4000;

// An open dialog makes the rest of the page inert, so messages go inside the topmost one.
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

export const liveRegion = () => h("div", { class: "announcer sr-only", "aria-live": "polite" });

document.body.append(liveRegion());

/** Tells screen readers only. @param {string} text */
export function announce(text) {
  topLayer()
    .querySelector(":scope > .announcer")
    ?.replaceChildren(h("p", {}, text));
}

/**
 * Shows a passing message, in `[data-toasts]` if the page has a place for them, and announces it.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("p", { class: "toast", "aria-hidden": "true" }, text);
  (topLayer().querySelector("[data-toasts]") ?? topLayer()).append(element);
  setTimeout(() => element.remove(), TOAST_MS);
  announce(text);
}
