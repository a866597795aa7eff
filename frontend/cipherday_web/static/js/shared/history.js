// The entries that dialogs add to the browser's history, so that Back closes them.
// Each entry knows its depth above the page's own, which is 0.

const TRAVEL_TIMEOUT_MS = 3000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const depth = () => history.state?.depth ?? 0;

/** Going back takes time, so each change waits for the last. @param {() => unknown} change */
export const inTurn = (change) => (queue = queue.then(change).catch(reportError));

/** @param {number} steps */
export const goBack = (steps) =>
  new Promise((resolve) => {
    // A browser that has dropped the entry ignores the request.
    const timer = setTimeout(() => resolve(history.replaceState(null, "")), TRAVEL_TIMEOUT_MS);
    addEventListener("popstate", () => resolve(clearTimeout(timer)), { once: true });
    history.go(-steps);
  });

/** @param {object} state @param {string} [address] */
export const push = (state, address) =>
  history.pushState({ ...state, depth: depth() + 1 }, "", address);

/**
 * Adds an entry that Forward and a reload can return to.
 * @param {object} state @param {string} address
 */
export const pushEntry = (state, address) => inTurn(() => push(state, address));

export const returnToPage = () => inTurn(() => depth() && goBack(depth()));
