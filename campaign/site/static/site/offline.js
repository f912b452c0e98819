// A browser's "online" event comes too early, and not at all when it is the site that was off.
const isReached = () => fetch("/manifest.webmanifest", { cache: "no-store" }).then((reply) => reply.ok, () => false);

async function watch() {
  if (await isReached()) location.reload();
  else setTimeout(watch, 2000);
}

setTimeout(watch, 2000);
