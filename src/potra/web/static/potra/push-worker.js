// The service worker. It shows push notices and opens them, and has no part in loading pages.
"use strict";

addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // A later turn in the same place replaces the notice, and rings again.
  const options = { body, tag: url, renotify: true, icon: "icon-192.png", data: url };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
