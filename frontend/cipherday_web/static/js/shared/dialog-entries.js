// History entries that last only as long as their dialog, so that Back closes it.
import { depth, goBack, inTurn, push } from "./history.js";

/** @type {Map<number, {level: number, onBack: () => void}>} The open dialogs, by entry id. */
const held = new Map();

/** A dialog's entry means nothing once it is closed, so Forward or a reload steps off it. */
const leaveClosedDialogs = () =>
  inTurn(async () => {
    while (history.state?.dialog && !held.has(history.state.dialog)) await goBack(1);
  });

/**
 * Adds an entry for as long as a dialog is open.
 * @param {() => void} onBack
 * @returns a function that removes it
 */
export function holdEntry(onBack) {
  const id = Math.random();
  const added = inTurn(() => {
    push({ ...history.state, dialog: id });
    held.set(id, { level: depth(), onBack });
  });
  return () => added.then(() => held.delete(id)).then(leaveClosedDialogs);
}

addEventListener("popstate", () => {
  for (const { level, onBack } of held.values()) if (depth() < level) onBack();
  leaveClosedDialogs();
});
leaveClosedDialogs();
