// Lets a page open offline. Each build has its own cache, so two builds never mix.
const BUILD = "/assets/dev/";
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} path */
const pageAt = (path) => (path === "/" ? path : path.match(/^\/teams(?=\/|$)/)?.[0]);
/** @param {string} url */
const isOwnFile = (url) => url.startsWith(location.origin + BUILD);
/** @param {string} url */
const cached = (url) => caches.match(url, { cacheName: BUILD, ignoreVary: true });

/** @param {string} url */
async function file(url) {
  const kept = await cached(url);
  if (kept) return kept;
  const response = await fetch(url);
  const copy = response.clone();
  if (response.ok) caches.open(BUILD).then((cache) => cache.put(url, copy));
  return response;
}

/** Keeps what a page has already loaded. @param {{page: string, files: string[]}} inUse */
async function keep({ page, files }) {
  const path = pageAt(page);
  const own = files.filter(isOwnFile);
  if (!path || !own.length) return;
  await Promise.all(own.map(file));
  if (await cached(path)) return;
  const response = await fetch(path);
  const html = await response.clone().text();
  if (html.includes(BUILD)) await (await caches.open(BUILD)).put(path, response);
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== BUILD) await caches.delete(name);
  await worker.clients.claim();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(keep(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.mode === "navigate" && pageAt(new URL(request.url).pathname);
  if (page) {
    event.respondWith(fetch(request).catch(async () => (await cached(page)) ?? Response.error()));
  } else if (isOwnFile(request.url)) event.respondWith(file(request.url));
});
// A turn alert of the team page, whose tag is its room's id.
worker.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  const tabs = worker.clients.matchAll({ type: "window" });
  event.waitUntil(
    tabs.then((all) => all.find(({ url }) => url.endsWith(notification.tag))?.focus()),
  );
});
