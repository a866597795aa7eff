import { hasStatus, isTransient } from "../../shared/api.js";

/** Whether the same request may work later. @param {unknown} error */
export const isRetryable = (error) => isTransient(error) || hasStatus(error, 429);

/** @param {number} ms @param {AbortSignal} [signal] ends the wait early @returns {Promise<void>} */
export const pause = (ms, signal) =>
  new Promise((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", () => resolve());
    setTimeout(resolve, ms);
  });
