// What this browser keeps for one person: an open score sheet, and its push notices.
// All of it needs HTTPS or localhost, and without those the site does without.
const KEPT = "kept";
const { viewer } = document.body.dataset;

async function forgetTheLastPerson() {
  if (localStorage.viewer === viewer) return;
  await caches.delete(KEPT);
  await (await (await navigator.serviceWorker.getRegistration())?.pushManager?.getSubscription())?.unsubscribe();
  localStorage.viewer = viewer;
}

async function keep(isWanted) {
  await forgotten;
  const cache = await caches.open(KEPT);
  if (!isWanted) return cache.delete(location.pathname);
  const page = `<!doctype html>${document.documentElement.outerHTML}`;
  await cache.put(location.pathname, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  if (hasFiles) return;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  await cache.addAll([...new Set(files)].filter((name) => name.startsWith(`${origin}/static/`)));
  hasFiles = true;
}

const isAble = "serviceWorker" in navigator && viewer !== undefined;
const forgotten = isAble && forgetTheLastPerson().catch(() => {});
let hasFiles = false;

if (isAble) {
  navigator.serviceWorker.register("/sw.js").catch(() => {});
  // A page that can work with no signal says so, each time that it has changed.
  addEventListener("keep-page", ({ detail }) => keep(detail).catch(() => {}));
}
