{% load static %}// Copies are used only when the network fails, so nothing here can go stale.
// This keeps no page itself. An open score sheet puts its own copy in "kept": see site/kept.js.
const SHELL = "shell-{{ edition }}";
const OFFLINE = "{% filter escapejs %}{% include 'campaign/site/offline.html' %}{% endfilter %}";
const PATIENCE_MS = 6000;

addEventListener("install", (event) => {
  const files = ["{% static 'site/offline.js' %}", "{% static 'site/theme.css' %}", "{% static 'site/layout.css' %}"];
  event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll(files)).then(() => skipWaiting()));
});

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith("shell-") && name !== SHELL) await caches.delete(name);
  }
  await clients.claim();
}

addEventListener("activate", (event) => event.waitUntil(takeOver()));

// A weak signal is worse than none, so what has a copy is not waited for long.
async function answer(request) {
  const copy = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  const late = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS, copy));
  try {
    return await Promise.race([fetch(request), late]);
  } catch {
    const offline = new Response(OFFLINE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    return copy ?? (request.mode === "navigate" ? offline : Response.error());
  }
}

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const isStatic = url.startsWith(`${origin}/static/`); // a kept page may be of an older edition
  if (method === "GET" && (mode === "navigate" || isStatic)) event.respondWith(answer(event.request));
});

addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, data: path, icon: "{% static 'site/icon-192.png' %}" }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
