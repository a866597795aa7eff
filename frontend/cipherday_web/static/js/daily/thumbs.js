// A browser makes no click of a touch that overlaps another, as a fast typist's thumbs do.

/**
 * Clicks the buttons in `area` for such touches, in the order in which they came down.
 * @param {HTMLElement} area
 */
export function clickOverlappingTouches(area) {
  /** @type {Map<number, HTMLElement | null>} The button still owed to each finger that is down. */
  const fingers = new Map();
  let haveOverlapped = false;

  addEventListener("pointerdown", ({ pointerId, pointerType, isPrimary, target }) => {
    if (pointerType !== "touch") return;
    if (isPrimary) fingers.clear();
    haveOverlapped = !isPrimary;
    const button = /** @type {Element} */ (target).closest("button");
    fingers.set(pointerId, area.contains(button) ? button : null);
  });
  addEventListener("pointerup", ({ pointerId }) => {
    if (!haveOverlapped || !fingers.has(pointerId)) return;
    for (const [id, button] of fingers) {
      fingers.delete(id);
      button?.click();
      if (id === pointerId) break;
    }
  });
  // The touches became a scroll or a pinch.
  addEventListener("pointercancel", () => fingers.clear());
  // In case a browser clicks after all.
  area.addEventListener("touchend", (event) => {
    if (haveOverlapped && event.cancelable) event.preventDefault();
  });
}
