// Subscribes this browser, and sends its subscription with the form.
const form = document.getElementById("push");
const button = document.getElementById("push-here");

async function subscribe() {
  // Safari asks the user only while the tap is fresh, so this comes first.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Not allowed");
  const { pushManager } = await navigator.serviceWorker.ready;
  const wanted = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  // One that was made for another site's key at this address stands in the way.
  return pushManager.subscribe(wanted).catch(async () => {
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(wanted);
  });
}

button.addEventListener("click", async () => {
  try {
    const { endpoint, keys } = (await subscribe()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    document.getElementById("push-refused").hidden = false;
  }
});

button.hidden = !("serviceWorker" in navigator && "PushManager" in window);
document.getElementById("no-push").hidden = !button.hidden;
