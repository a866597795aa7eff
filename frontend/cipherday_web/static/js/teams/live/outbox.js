// Chat lines waiting to be sent. They go one at a time, so they arrive in the order written.

/**
 * @param {object} options
 * @param {(text: string) => Promise<unknown>} options.send
 * @param {() => void} options.onChange
 * @param {(error: unknown, unsent: string[]) => void} options.onFailure the outbox is empty again
 */
export function openOutbox({ send, onChange, onFailure }) {
  /** @type {string[]} */
  const lines = [];

  async function sendAll() {
    while (lines.length) {
      try {
        await send(lines[0]);
        lines.shift();
      } catch (error) {
        onFailure(error, lines.splice(0));
      }
      onChange();
    }
  }

  return {
    unsent: () => [...lines],
    /** Drops the lines that are not yet on their way. */
    clear: () => void lines.splice(1),
    /** @param {string} text */
    add(text) {
      if (lines.push(text) === 1) sendAll();
      onChange();
    },
  };
}
