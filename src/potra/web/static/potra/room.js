// Banners on every page of a live game, buttons that leave the page as it is, and narrowing a list of names.
"use strict";

(() => {
  const banners = document.getElementById("banners");
  const shown = () => [...banners.children].map((each) => each.id);
  let stream, asked = 0, known = shown();

  function buzzIfNew() {
    if (shown().some((id) => !known.includes(id)) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
    known = shown();
  }

  // A page that does not refresh itself, such as a form, fetches its banners alone.
  async function fetchBanners() {
    const turn = ++asked;
    const response = await fetch(banners.dataset.source, { cache: "no-store", redirect: "error" });
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (turn !== asked) return;
    const fresh = [...page.getElementById("banners").children];
    if (fresh.map((each) => each.id).join() === shown().join()) return;
    for (const each of fresh) each.classList.add("fresh");
    banners.replaceChildren(...fresh.map((each) => document.getElementById(each.id) ?? each));
    buzzIfNew();
  }

  // As in live.js, only a visible tab holds a stream, and a new stream begins by saying "look".
  function follow() {
    stream?.close();
    if (document.hidden) return;
    const opened = (stream = new EventSource(banners.dataset.changes));
    opened.onmessage = () => fetchBanners().catch(() => {});
    opened.onerror = () => opened.readyState === EventSource.CLOSED && setTimeout(() => stream === opened && follow(), 10000);
  }

  if (banners.dataset.source) {
    document.addEventListener("visibilitychange", follow);
    addEventListener("online", follow);
    addEventListener("pageshow", follow);
    addEventListener("pagehide", () => stream?.close());
  }
  document.addEventListener("potra:refreshed", buzzIfNew);

  // Each of these says how things should stand, so sending one twice does no harm and they need no key.
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-in-place]")) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.set(submitter.name, submitter.value);
    submitter?.setAttribute("aria-busy", "true");
    try {
      const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
      if (response.status !== 204) return Potra.say(document.body.dataset.outdated);
      if (banners.dataset.source && banners.contains(form)) await fetchBanners();
      else await Potra.refresh();
      // The button has been drawn anew, and a keyboard must not lose its place.
      if (document.activeElement === document.body && form.matches(".names")) {
        document.querySelector(`.names [value="${submitter.value}"]`)?.focus({ preventScroll: true });
      }
    } catch {
      Potra.say(document.body.dataset.offline);
      // With no signal an announcement can still be put aside, and comes back with the next page.
      form.closest(".banner")?.remove();
    } finally {
      submitter?.removeAttribute("aria-busy");
    }
  });

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  document.addEventListener("input", ({ target }) => {
    if (!target.dataset.narrows) return;
    for (const each of document.querySelectorAll(target.dataset.narrows)) {
      each.hidden = !plain(each.textContent).includes(plain(target.value));
    }
  });
})();
