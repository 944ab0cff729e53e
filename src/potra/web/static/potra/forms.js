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

  document.addEventListener("input", ({ target }) => {
    target.form?.setAttribute("data-touched", "");
    // A complaint about a field is out of date once the field changes.
    const field = target.closest(".field");
    field?.querySelector(":scope > .problem")?.remove();
    field?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (!target.matches("form[method=post]")) return;
    target.setAttribute("data-touched", "");
    const problem = target.querySelector(".problem[role=alert]");
    problem?.closest("details")?.setAttribute("open", "");
    (problem ?? target.querySelector(".proof"))?.focus();
  });
})();
