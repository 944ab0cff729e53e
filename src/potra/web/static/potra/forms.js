// What makes forms pleasant. Each works without it, and no rule of either game is written here.
"use strict";

(() => {
  document.documentElement.classList.add("scripted");
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  document.cookie = `potra_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

  const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

  document.addEventListener("click", ({ target }) => {
    if (target.dataset.step) {
      const input = target.parentElement.querySelector("input");
      const { least = -Infinity, most = Infinity } = input.dataset;
      const wanted = (parseInt(input.value.replace("−", "-"), 10) || 0) + Number(target.dataset.step);
      input.value = Math.max(least, Math.min(most, wanted));
      changed(input);
    } else if (target.matches("[type=radio]")) {
      // A typed number overrules its buttons, so pressing one of them again empties it.
      const typed = target.form.querySelector(`[data-overrules="${target.name}"]`);
      if (typed?.value) changed(Object.assign(typed, { value: "" }));
    } else if (target.dataset.marks) {
      const boxes = [...target.nextElementSibling.querySelectorAll("input")];
      for (const box of boxes) box.checked ||= target.dataset.marks.split(" ").includes(box.value);
      changed(boxes[0]);
    } else if (target.dataset.copy) {
      // The clipboard API does not exist over plain HTTP.
      document.getElementById(target.dataset.copy).select();
      if (document.execCommand("copy")) Potra.say(target.dataset.copied, 2000);
    }
  });

  // A preview tells a number's bounds. Until it has been chosen, the number follows the least allowed.
  function bound(root) {
    for (const { dataset, parentElement } of root.querySelectorAll("[data-bounds]")) {
      const input = parentElement.closest("form").elements[dataset.bounds];
      const following = input.value === (input.dataset.least ?? "0");
      Object.assign(input.dataset, { least: dataset.least, most: dataset.most });
      if (following && input.value !== dataset.least && Number(dataset.least) <= Number(dataset.most)) {
        input.value = dataset.least;
        changed(input);
      }
    }
  }

  document.addEventListener("input", ({ target }) => {
    target.form?.setAttribute("data-touched", "");
    // A complaint about a field is out of date once the field changes.
    const field = target.closest(".field");
    field?.querySelector(":scope > .problem")?.remove();
    field?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  });

  async function arrive(form, address) {
    const place = new URL(address, location);
    if (!place.pathname.startsWith("/sign-in")) form.dispatchEvent(new Event("potra:sent", { bubbles: true }));
    if (place.pathname !== location.pathname || place.search !== location.search) return location.assign(place);
    if (!document.querySelector("[data-live]")) return location.reload();
    await Potra.refresh(form.getAttribute("id")).catch(() => location.reload());
    if (place.hash) document.querySelector(place.hash)?.scrollIntoView();
  }

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    const form = requestConfig.elt;
    const address = xhr.getResponseHeader("Potra-Go");
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const problem = page.querySelector("[data-problem]")?.textContent;
    if (form.matches("form")) document.getElementById("toast").replaceChildren();
    if (address) arrive(form, address);
    else if (problem || !page.getElementById("main")) {
      // Not our form but a page of its own, or a proxy's: what was typed stays where it is.
      event.preventDefault();
      if (form.matches("form")) Potra.say(problem ?? document.body.dataset.offline);
    }
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ target }) => target.matches("form") && Potra.say(document.body.dataset.offline));
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    bound(target);
    if (!target.matches("form[method=post]")) return;
    target.setAttribute("data-touched", "");
    const problem = target.querySelector(".problem[role=alert]");
    problem?.closest("details")?.setAttribute("open", "");
    (problem ?? target.querySelector(".proof"))?.focus();
  });

  document.addEventListener("potra:refreshed", () => bound(document));
  addEventListener("DOMContentLoaded", () => bound(document));
})();
