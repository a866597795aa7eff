/** @param {number} ms @param {AbortSignal} [signal] ends the wait early @returns {Promise<void>} */
export const pause = (ms, signal) =>
  new Promise((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", () => resolve());
    setTimeout(resolve, ms);
  });
