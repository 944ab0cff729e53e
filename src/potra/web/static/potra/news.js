// The count beside "Novedades". It is fetched once the page is drawn, so that no page waits for it.
"use strict";

(() => {
  const link = document.getElementById("news-link");
  if (!link) return;
  const PAUSE = 10000; // a busy scene refreshes far more often than the count matters
  let asked = -Infinity, timer;

  async function count() {
    asked = performance.now();
    const response = await fetch(link.dataset.count, { redirect: "manual" }).catch(() => null);
    if (response?.ok) document.getElementById("news-count").innerHTML = await response.text();
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(count, Math.max(0, asked + PAUSE - performance.now()));
  }

  document.addEventListener("potra:refreshed", soon);
  document.addEventListener("submit", () => (asked = -Infinity), true);
  addEventListener("pageshow", count);
})();
