// Asks the browser for a push subscription, and sends it with the form.
"use strict";

(() => {
  const { key, worker, refused, failed } = document.getElementById("push").dataset;
  const offer = document.getElementById("can-push");
  if (!offer || !("PushManager" in window)) return;
  offer.hidden = false;
  document.getElementById("no-push").hidden = true;

  async function subscribe() {
    const registration = await navigator.serviceWorker.register(worker);
    const starting = registration.installing ?? registration.waiting;
    while (!registration.active && starting.state !== "redundant") {
      await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
    }
    // One made with another server key, as before a move, cannot be renewed.
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  }

  offer.addEventListener("htmx:confirm", async (event) => {
    event.preventDefault();
    // Asked first, while the tap still counts: Safari asks for nothing later.
    if ((await Notification.requestPermission()) !== "granted") return Potra.say(refused);
    const subscription = await subscribe().catch(() => null);
    if (!subscription) return Potra.say(failed);
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) event.target.elements[name].value = value;
    event.detail.issueRequest(true);
  });
})();
