// Says that the server is slow, whatever was asked of it.
import { topLayer } from "./announce.js";
import { h } from "./dom.js";

const SLOW_MS = 2000;

// In the page from the start, so that i18n.js translates it.
const words = h("p", { class: "waiting", role: "alert", "data-text": "waiting", hidden: true });
document.body.append(words);
/** @type {Set<Promise<unknown>>} */
const overdue = new Set();

function draw() {
  words.hidden = !overdue.size;
  const layer = words.hidden ? document.body : topLayer();
  if (words.parentNode !== layer) layer.append(words);
}

/** @template T @param {Promise<T>} work */
export function whileWaiting(work) {
  const timer = setTimeout(() => overdue.add(work) && draw(), SLOW_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (overdue.delete(work)) draw();
  });
}

// A dialog that closes would take the notice with it.
addEventListener("close", draw, true);
