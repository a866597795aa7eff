// Work in progress that is saved as it is made, and that a teammate may be changing too.
import { isRetryable, pause } from "./retry.js";

const RETRY_MS = 2000;

/**
 * The draft is the server's copy, overlaid with the edits that it has not yet acknowledged.
 * @template T
 * @param {object} options
 * @param {T[]} options.blank
 * @param {(values: T[]) => Promise<void>} options.save
 * @param {() => void} options.onChange
 * @param {number} [options.delayMs] how long edits gather before each save
 */
export function openDraft({ blank, save, onChange, delayMs = 0 }) {
  /** @type {Map<number, T>} */
  const edits = new Map();
  let saved = blank;
  let isSaving = false;
  let isRetrying = false;
  let isClosed = false;

  const values = () => saved.map((value, index) => edits.get(index) ?? value);

  async function saveEdits() {
    isSaving = true;
    while (edits.size) {
      await pause(delayMs);
      if (isClosed) break;
      const sent = values();
      try {
        await save(sent);
        for (const [index, value] of edits) if (value === sent[index]) edits.delete(index);
        isRetrying = false;
        onChange();
      } catch (error) {
        // A refusal means that the game has moved on, which the next view will show.
        if (!isRetryable(error)) break;
        isRetrying = true;
        onChange();
        await pause(RETRY_MS);
      }
    }
    isSaving = false;
  }

  return {
    values,
    unsaved: () => [...edits],
    isRetrying: () => isRetrying,
    /** @param {number} index @param {T} value */
    edit(index, value) {
      edits.set(index, value);
      onChange();
      if (!isSaving) saveEdits();
    },
    /** @param {T[] | null} latest the server's copy */
    receive(latest) {
      saved = latest ?? blank;
      onChange();
    },
    close() {
      isClosed = true;
    },
  };
}
