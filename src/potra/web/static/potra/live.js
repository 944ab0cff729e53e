// Keeps the page up to date. The stream says only "look again": the page is then fetched, and within each
// [data-live] region the children that changed are replaced, by id. Whatever someone is using is left alone.
"use strict";

const Potra = (() => {
  const drawnAs = new WeakMap();
  let stream, fetching, again, waiting;

  // Tokens differ at every drawing, and say nothing about the game.
  const signature = (element) => element.outerHTML.replace(/name="(key|csrfmiddlewaretoken)" value="[^"]*"/g, "");
  const remember = (element) => drawnAs.set(element, signature(element));
  const regions = () => document.querySelectorAll("[data-live]");

  // Carries over the forms that someone has touched, as they are, and which folds were open.
  function replace(old, fresh) {
    const folds = fresh.matches("details") ? [fresh] : [...fresh.querySelectorAll("details")];
    for (const fold of old.matches("details") ? [old] : old.querySelectorAll("details[open]")) {
      const twin = folds.find((each) => each.firstElementChild.textContent === fold.firstElementChild.textContent);
      if (twin && fold.open) twin.open = true;
    }
    const focused = document.activeElement;
    for (const form of old.querySelectorAll("form[id][data-touched]")) {
      fresh.querySelector(`#${CSS.escape(form.id)}`)?.replaceWith(form);
    }
    old.replaceWith(fresh);
    if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
  }

  function reconcile(region, fresh) {
    const ids = new Set([...fresh.children].map((child) => child.id));
    const olds = new Map([...region.children].map((child) => [child.id, child]));
    // A growing list keeps what has slipped off the newest page, unless that would leave a gap.
    const keeps = region.dataset.live === "growing" && [...ids].some((id) => olds.has(id));
    for (const [id, old] of olds) {
      if (!ids.has(id) && !(keeps && !old.matches("[data-passing]"))) old.remove();
    }
    let next = null;
    for (const child of [...fresh.children].reverse()) {
      let shown = olds.get(child.id);
      const changed = !shown || drawnAs.get(shown) !== signature(child);
      const typing = shown?.contains(document.activeElement) && document.activeElement.matches("textarea, [type=text], select");
      if (changed && typing) {
        waiting = true; // moving a field would close a phone's keyboard
      } else if (changed) {
        remember(child);
        if (shown) replace(shown, child);
        else region.insertBefore(child, next).classList.add("fresh");
        htmx.process(child);
        shown = child;
      }
      if (!keeps && shown.nextElementSibling !== next && !typing) region.insertBefore(shown, next);
      next = shown;
    }
  }

  // `sent` is the id of a form that has just done its work, and starts afresh.
  async function fetchAndApply(sent) {
    const headers = sent === undefined ? { "Potra-Background": "1" } : {};
    const response = await fetch(location.pathname + location.search, { headers });
    if (response.status === 404 || response.redirected) return location.reload();
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    page.querySelectorAll("noscript").forEach((each) => each.remove());
    const anchor = document.activeElement.closest("form");
    const before = anchor?.getBoundingClientRect().top;
    const blank = sent && page.getElementById(sent)?.cloneNode(true);
    const spent = sent && document.getElementById(sent);
    spent?.removeAttribute?.("data-touched");
    spent?.querySelectorAll?.("details[open]").forEach((fold) => (fold.open = false));
    if (spent?.contains?.(document.activeElement)) document.activeElement.blur();
    for (const region of regions()) {
      const fresh = page.getElementById(region.id);
      if (fresh) reconcile(region, fresh);
    }
    if (blank && spent?.isConnected) {
      spent.replaceWith(blank);
      htmx.process(blank);
    }
    // Not every browser holds the scroll when something is added above.
    if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - before);
    for (const message of page.querySelectorAll("#toast p")) say(message.textContent, 4000);
    document.dispatchEvent(new CustomEvent("potra:refreshed"));
  }

  async function refresh(sent) {
    if (fetching && sent === undefined) return void (again = true);
    while (fetching) await fetching.catch(() => {});
    try {
      await (fetching = fetchAndApply(sent));
    } finally {
      fetching = null;
      if (again) {
        again = false;
        look();
      }
    }
  }

  const look = () => refresh().catch(() => {}); // with no signal; the stream says "look" again when it is back

  function say(text, lasts) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    document.getElementById("toast").replaceChildren(line);
    line.addEventListener("click", () => line.remove());
    if (lasts) setTimeout(() => line.remove(), lasts);
  }

  // Browsers allow six connections to a plain HTTP server, so only a visible tab holds one.
  function follow() {
    stream?.close();
    if (document.hidden || !document.body.dataset.stream) return;
    const opened = (stream = new EventSource(document.body.dataset.stream));
    opened.onmessage = look;
    opened.onerror = () => {
      if (opened.readyState !== EventSource.CLOSED) return;
      look();
      setTimeout(() => stream === opened && follow(), 10000);
    };
  }

  document.querySelectorAll("noscript").forEach((each) => each.remove());
  for (const region of regions()) [...region.children].forEach(remember);
  for (const message of document.querySelectorAll("#toast p")) say(message.textContent, 4000);
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", (event) => event.persisted && follow());
  document.addEventListener("focusout", () => {
    if (!waiting) return;
    waiting = false;
    setTimeout(look, 400); // after the tap that took the focus has landed
  });
  follow();
  return { refresh, say };
})();
