import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/dom.js").Child} Child */

/**
 * Makes an element hold these children, touching only the nodes that differ, so that focus,
 * selections and animations carry on. A node that stays keeps its old listeners: a button's
 * `data-key` must therefore say what it does. Fields that people type in are never redrawn.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function redraw(element, ...children) {
  const focused = document.activeElement;
  patch(element, h("div", {}, ...children));
  if (focused instanceof HTMLElement && !focused.isConnected && focused.dataset.key) {
    const twin = element.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }
}

/** @param {Node} shown @param {Node} wanted */
function patch(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [index, node] of news.entries()) {
    const old = olds[index];
    if (!old) shown.appendChild(node);
    else if (old.cloneNode().isEqualNode(node.cloneNode())) patch(old, node);
    else old.replaceWith(node);
  }
  for (const old of olds.slice(news.length)) old.remove();
}

/**
 * A part with nothing to type in. It is hidden while `draw` gives null.
 * @param {HTMLElement} element
 * @param {(room: ShownRoom) => (Child | Child[])[] | null} draw
 * @returns {Part}
 */
export const drawnPart = (element, draw) => ({
  element,
  update(room) {
    const children = draw(room);
    element.hidden = !children;
    redraw(element, ...(children ?? []));
  },
});
