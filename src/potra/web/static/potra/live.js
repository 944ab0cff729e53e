// Keeps the page up to date. The stream says only "look again": the page is then fetched, and within each
// [data-live] region the children that changed are replaced, by id. Whatever someone is using is left alone.
"use strict";

const Potra = (() => {
  const drawnAs = new WeakMap();
  let stream, fetching, again, waiting, doubting, silence, silent, heard, inUse;
  const PARTS = 51; // a page of entries, and the form below them
  const GRACE = 4000; // a connection that is back by then is not worth a word
  const FIRST_WORD = 8000; // a stream speaks as soon as it opens,
  const NEXT_WORD = 35000; // and then at least every 25 seconds

  // Tokens differ at every drawing, and say nothing about the game.
  const signature = (element) => element.outerHTML.replace(/name="(key|csrfmiddlewaretoken)" value="[^"]*"/g, "");
  const remember = (element) => drawnAs.set(element, signature(element));
  const regions = () => document.querySelectorAll("[data-live]");

  // A form whose [data-offer] has changed is drawn anew, and keeps those choices that are still to be had.
  const offer = (form) => form.querySelector("[data-offer]")?.dataset.offer;
  function copyChoices(old, fresh) {
    const chosen = new FormData(old);
    for (const field of fresh.querySelectorAll("[type=radio], [type=text]")) {
      if (field.type === "text") field.value = chosen.get(field.name) ?? field.value;
      else if (chosen.get(field.name) === field.value) field.checked = true;
    }
    fresh.setAttribute("data-touched", "");
  }

  // A form that stays as it is hears how it would be drawn now, and may take what it needs from that.
  function showTwins(old, fresh) {
    for (const form of old.querySelectorAll("form[id]")) {
      const twin = fresh.querySelector(`#${CSS.escape(form.getAttribute("id"))}`);
      if (twin) form.dispatchEvent(new CustomEvent("potra:redrawn", { bubbles: true, detail: twin }));
    }
  }

  // Carries over the forms that someone has touched, as they are, and which folds were open.
  function replace(old, fresh) {
    const folds = fresh.matches("details") ? [fresh] : [...fresh.querySelectorAll("details")];
    for (const fold of old.matches("details") ? [old] : old.querySelectorAll("details[open]")) {
      const twin = folds.find((each) => each.firstElementChild.textContent === fold.firstElementChild.textContent);
      if (twin && fold.open) twin.open = true;
    }
    const focused = document.activeElement;
    for (const form of old.querySelectorAll("form[id][data-touched]")) {
      const twin = fresh.querySelector(`#${CSS.escape(form.id)}`);
      if (!twin) continue;
      twin.closest(".brief")?.setAttribute("open", "");
      if (offer(twin) === offer(form)) twin.replaceWith(form);
      else copyChoices(form, twin);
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
      const changed = !shown || (!child.hasAttribute("data-held") && drawnAs.get(shown) !== signature(child));
      const typing = shown?.contains(document.activeElement) && document.activeElement.matches("textarea, [type=text], select");
      if (changed && shown) showTwins(shown, child);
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

  // Notes where the form in use is, and returns what puts it back there. Not every browser does that by itself.
  function holdScroll(sent) {
    const id = inUse?.getAttribute("id");
    if (id && id === sent) inUse = null;
    const before = inUse?.getBoundingClientRect();
    return () => {
      if (!inUse?.isConnected) inUse = inUse && id ? document.getElementById(id) : null;
      // Whoever has scrolled away from it is reading something else.
      if (!inUse || before.bottom <= 0 || before.top >= innerHeight) return;
      const moved = inUse.getBoundingClientRect().top - before.top;
      if (moved) (inUse.closest("#party") ?? window).scrollBy(0, moved);
    };
  }

  // `sent` is the id of a form that has just done its work, and starts afresh.
  async function fetchAndApply(sent) {
    const headers = sent === undefined ? { "Potra-Background": "1" } : {};
    const held = [...document.querySelectorAll("[data-digest]")].slice(-PARTS).map((each) => each.dataset.digest);
    if (held.length) headers["Potra-Held"] = held.join(" ");
    const response = await fetch(location.pathname + location.search, { headers, cache: "no-store" });
    if (response.status === 404 || response.redirected) {
      // A form that has just deleted this page's subject is on its way somewhere better.
      const leaving = sent === undefined && document.querySelector("form:is(.htmx-request, [data-answered])");
      return leaving || location.reload();
    }
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.body.dataset.account !== document.body.dataset.account) {
      // Someone else has signed in from another tab, and must not inherit what was typed here.
      for (const form of document.forms) form.reset();
      return location.reload();
    }
    document.title = page.title;
    page.querySelectorAll("noscript").forEach((each) => each.remove());
    const restoreScroll = holdScroll(sent);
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
    restoreScroll();
    for (const message of page.querySelectorAll("#toast p")) sayBriefly(message.textContent);
    // The preview of a form that was left alone may speak of potra that has since been spent.
    for (const form of document.querySelectorAll("[data-live] form[data-touched]")) htmx.trigger(form, "potra:stale");
    if (heard) trust();
    else if (silent) warn("late");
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

  const look = () => refresh().catch(startAgain);

  function warn(reason) {
    const notice = document.getElementById("connection");
    if (notice.textContent !== notice.dataset[reason]) notice.textContent = notice.dataset[reason];
  }

  function doubt() {
    doubting ??= setTimeout(() => warn("lost"), GRACE);
  }

  // A tunnel that buffers keeps the stream open and silent. The page then says so, and fetches itself now and then.
  function expectWord(within) {
    clearTimeout(silence);
    silence = setTimeout(() => {
      clearTimeout(doubting);
      silent = true;
      follow();
      refresh().catch(() => warn("lost"));
    }, within);
  }

  function hear() {
    heard = true;
    expectWord(NEXT_WORD);
  }

  function trust() {
    doubting = clearTimeout(doubting);
    silent = false;
    document.getElementById("connection").textContent = "";
  }

  // A new stream begins by saying "look".
  function startAgain() {
    const failed = stream;
    if (!failed) return;
    doubt();
    setTimeout(() => stream === failed && follow(), GRACE / 2);
  }

  function say(text, lasts) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    document.getElementById("toast").replaceChildren(line);
    line.addEventListener("click", () => line.remove());
    if (lasts) setTimeout(() => line.remove(), lasts);
  }

  const sayBriefly = (text) => say(text, Math.max(4000, text.length * 80));

  // Browsers allow six connections to a plain HTTP server, so only a visible tab holds one.
  function follow() {
    stream?.close();
    stream = null;
    heard = false;
    clearTimeout(silence);
    if (document.hidden) return trust();
    if (!document.body.dataset.stream) return;
    const opened = (stream = new EventSource(document.body.dataset.stream));
    expectWord(FIRST_WORD);
    opened.addEventListener("beat", hear);
    opened.addEventListener("message", hear);
    opened.addEventListener("message", look);
    opened.onerror = () => {
      heard = false;
      doubt();
      if (opened.readyState !== EventSource.CLOSED) return;
      refresh().catch(() => {}); // finds out whether the seat is gone
      setTimeout(() => stream === opened && follow(), 10000);
    };
  }

  document.querySelectorAll("noscript").forEach((each) => each.remove());
  for (const region of regions()) [...region.children].forEach(remember);
  for (const message of document.querySelectorAll("#toast p")) sayBriefly(message.textContent);
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("offline", follow); // an open stream may take minutes to notice
  addEventListener("pagehide", () => {
    stream?.close();
    clearTimeout(silence);
    document.getElementById("toast").replaceChildren(); // or Back would show an old result as news
  });
  addEventListener("pageshow", (event) => event.persisted && follow());
  // Safari gives a tapped button or radio no focus. A finger that only scrolls the page makes no click.
  for (const use of ["pointerdown", "focusin"]) {
    document.addEventListener(use, ({ target }) => (inUse = target.closest("form") ?? inUse));
  }
  document.addEventListener("click", ({ target }) => (inUse = target.closest("form")), true);
  document.addEventListener("focusout", () => {
    if (!waiting) return;
    waiting = false;
    setTimeout(look, 400); // after the tap that took the focus has landed
  });
  follow();
  return { reconcile, refresh, say };
})();

// The time left on a deadline counts down while the page is open.
setInterval(() => {
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang);
  for (const time of document.querySelectorAll("time[data-soon]")) {
    const minutes = Math.floor((Date.parse(time.dateTime) - Date.now()) / 60000);
    const hours = Math.floor(minutes / 60);
    if (hours >= 48) time.textContent = words.format(Math.floor(hours / 24), "day");
    else if (hours >= 2) time.textContent = words.format(hours, "hour");
    else time.textContent = minutes >= 1 ? words.format(minutes, "minute") : time.dataset.soon;
  }
}, 20000);
