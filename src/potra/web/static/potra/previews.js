// Keeps a form's preview honest: while it is behind the form it is dimmed, and the buttons in it wait.
"use strict";

(() => {
  const RETRY = 3000;
  const edits = new WeakMap(); // for each preview, a count of its form's changes; for each request, that count then

  function setBehind(preview, behind) {
    preview.setAttribute("aria-busy", behind);
    for (const button of preview.querySelectorAll("button")) button.disabled = behind;
  }

  function fallBehind(form) {
    for (const preview of form.querySelectorAll(".preview[hx-post]")) {
      edits.set(preview, (edits.get(preview) ?? 0) + 1);
      setBehind(preview, true);
    }
  }

  // Asks for the preview of a form that has changed without anyone typing.
  Potra.previewAgain = (form) => {
    fallBehind(form);
    htmx.trigger(form, "potra:stale");
  };

  // A preview tells a number's bounds. Until it has been chosen, the number follows the least allowed.
  function bound(root) {
    for (const { dataset, parentElement } of root.querySelectorAll("[data-bounds]")) {
      const input = parentElement.closest("form").elements[dataset.bounds];
      const following = input.value === (input.dataset.least ?? "0");
      Object.assign(input.dataset, { least: dataset.least, most: dataset.most });
      if (following && input.value !== dataset.least && Number(dataset.least) <= Number(dataset.most)) {
        input.value = dataset.least;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
  }

  document.addEventListener("input", ({ target }) => target.form && fallBehind(target.form));

  document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
    if (!target.matches(".preview")) return;
    edits.set(xhr, edits.get(target));
    function retry() {
      const failed = xhr.status !== 200 && edits.get(xhr) === edits.get(target);
      if (failed && target.matches("[aria-busy=true]")) htmx.trigger(target.closest("form"), "potra:stale");
    }
    for (const end of ["load", "error", "timeout"]) xhr.addEventListener(end, () => setTimeout(retry, RETRY));
  });

  document.addEventListener("htmx:afterSwap", ({ target, detail: { xhr } }) => {
    if (target.matches(".preview")) setBehind(target, edits.get(xhr) !== edits.get(target));
    bound(target);
  });

  for (const drawn of ["potra:refreshed", "potra:drawn"]) document.addEventListener(drawn, () => bound(document));
  addEventListener("DOMContentLoaded", () => bound(document));
  // After Back, the browser has refilled the fields, and the game may have moved on.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
    for (const form of document.forms) Potra.previewAgain(form);
  });
})();
