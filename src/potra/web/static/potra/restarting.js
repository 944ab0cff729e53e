// Goes on once another run of the server answers.
"use strict";

setInterval(async () => {
  const { href, dataset } = document.getElementById("after-restart");
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (response?.ok && response.headers.get("Potra-Run") !== dataset.run) location.replace(href);
}, 1000);
