// A phone may pass to the rival, whose "back" must not bring up a sealed choice.
"use strict";

addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll("[data-sealing] form")) {
    form.reset();
    form.querySelector(".preview")?.replaceChildren();
  }
});
