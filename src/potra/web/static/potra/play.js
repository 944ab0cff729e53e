// A phone may pass to the rival, whose "back" must not bring up a sealed choice.
"use strict";

addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll("[data-sealing] form")) {
    form.reset();
    form.querySelector(".preview")?.replaceChildren();
  }
});

// Back restores the page without asking the server, which knows whether the choice has been sealed since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("[data-sealing]")) location.reload();
});
