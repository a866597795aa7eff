import { h, setText } from "./dom.js";
import { t } from "./i18n.js";

/** How long to leave a server that did not answer. */
export const RETRY_MS = 5000;

/**
 * Calls back when the player or the network returns.
 * @param {() => void} listener @param {AbortSignal} [signal] ends it
 */
export function onReturn(listener, signal) {
  const ifInView = () => document.hidden || listener();
  document.addEventListener("visibilitychange", ifInView, { signal });
  for (const event of ["focus", "online"]) addEventListener(event, ifInView, { signal });
}

/** Says so under the header while offline, and keeps the files in use for an offline reload. */
export function watchConnection() {
  const notice = h("p", { class: "offline", role: "status" });
  document.querySelector("header")?.after(notice);
  const update = () => setText(notice, navigator.onLine ? "" : t("offline"));
  addEventListener("online", update);
  addEventListener("offline", update);
  document.addEventListener("translated", update);
  update();

  const workers = navigator.serviceWorker;
  if (!workers) return;
  const keepFiles = async () => {
    const files = performance.getEntriesByType("resource").map((entry) => entry.name);
    (await workers.ready).active?.postMessage({ page: location.pathname, files });
  };
  workers.addEventListener("controllerchange", keepFiles);
  // The page works without a worker, so a browser that refuses one is not an error.
  workers.register("/sw.js").then(keepFiles, () => {});
}
