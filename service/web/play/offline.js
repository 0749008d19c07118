/** The service worker. When the network does not answer, it gives the files that kept.js cached. */

const PATIENCE_MILLISECONDS = 4000;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isPlayPage = event.request.mode === "navigate" && pathname.endsWith("/play");
  if (isPlayPage || pathname.startsWith("/static/")) event.respondWith(freshOrKept(event.request, pathname));
});

async function freshOrKept(request, path) {
  const kept = await caches.match(path, { ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status >= 500 ? kept : response));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}
