// Sends each form exactly once. A form's key stays the same until its answer comes, and is never used again after that.
"use strict";

(() => {
  const UNANSWERED = `potra-unanswered:${document.body.dataset.account}:`;
  const GIVEN_UP = 600000; // what has not arrived by then never will
  const STALLED = 120000; // an upload may take any time, while it moves

  const sent = new Set(); // the forms sent from this page

  // Storage may be forbidden or full.
  Potra.stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  function renewKey(form) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const field = form.querySelector("[name=key]");
    form.removeAttribute("data-answered");
    if (field) field.value = Array.from(bytes, (each) => each.toString(16).padStart(2, "0")).join("");
  }

  // A lone button has no id, and several may share an address.
  function nameOf(form) {
    const values = [...form.querySelectorAll("[type=hidden]:not([name=key], [name=csrfmiddlewaretoken])")];
    return form.getAttribute("id") ?? [form.getAttribute("action"), ...values.map((each) => each.value)].join(" ");
  }

  const unanswered = (name) => Potra.stored((store) => JSON.parse(store.getItem(UNANSWERED + name)));
  const remember = (name, what) => Potra.stored((store) => store.setItem(UNANSWERED + name, JSON.stringify(what)));
  const forget = (name) => Potra.stored((store) => store.removeItem(UNANSWERED + name));
  const acts = ({ formData }) => formData.has("key") && !formData.has("preview") && !formData.has("adding");

  document.addEventListener("htmx:configRequest", ({ target: form, detail }) => {
    if (!form.matches("form") || !detail.formData.has("key")) return;
    detail.parameters.key = unanswered(nameOf(form))?.key ?? detail.parameters.key;
    if (!acts(detail)) return;
    remember(nameOf(form), { key: detail.parameters.key, at: Date.now() });
    sent.add(form);
    form.dispatchEvent(new Event("potra:sending", { bubbles: true }));
  });

  async function arrive(form, address) {
    const place = new URL(address, location);
    const name = nameOf(form);
    form.setAttribute("data-answered", "");
    if (place.pathname.startsWith("/sign-in")) forget(name);
    else {
      // Kept until the result is on screen, since the page that shows it can be lost too.
      remember(name, { ...unanswered(name), answered: true });
      form.dispatchEvent(new Event("potra:sent", { bubbles: true }));
    }
    if (place.pathname !== location.pathname || place.search !== location.search) return location.assign(place);
    if (!document.querySelector("[data-live]")) return location.reload();
    try {
      await Potra.refresh(form.getAttribute("id"));
    } catch {
      return location.reload();
    }
    forget(name);
    renewKey(form);
    if (place.hash) document.querySelector(place.hash)?.scrollIntoView();
  }

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    const sender = requestConfig.elt;
    const address = xhr.getResponseHeader("Potra-Go");
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const problem = page.querySelector("[data-problem]")?.textContent;
    const ours = !problem && page.getElementById("main");
    if (!sender.matches("form")) {
      if (address) location.assign(address);
      else if (!ours) event.preventDefault();
      return;
    }
    if (acts(requestConfig)) document.getElementById("toast").replaceChildren();
    if (address) return arrive(sender, address);
    if (ours && acts(requestConfig) && xhr.status < 500) forget(nameOf(sender));
    const id = sender.getAttribute("id");
    if (ours && (!id || page.getElementById(id))) return;
    // The answer does not hold this form, or is a proxy's: what was typed stays where it is.
    event.preventDefault();
    const refusal = problem ?? page.querySelector(".problem[role=alert]")?.textContent;
    Potra.say(refusal ?? document.body.dataset[ours ? "outdated" : "offline"]);
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:sendAbort"]) {
    document.addEventListener(failure, ({ target }) => {
      if (target.matches("form")) Potra.say(document.body.dataset.offline);
    });
  }

  document.addEventListener("htmx:beforeSend", ({ target: form, detail: { xhr } }) => {
    if (!form.matches("form[enctype]")) return;
    const bar = form.querySelector("progress");
    let timer;
    function watch() {
      clearTimeout(timer);
      timer = setTimeout(() => xhr.abort(), STALLED);
    }
    xhr.timeout = 0;
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      watch();
      if (bar) Object.assign(bar, { hidden: loaded === total, value: loaded / total });
    });
    xhr.addEventListener("progress", watch);
    xhr.addEventListener("loadend", () => {
      clearTimeout(timer);
      if (bar) bar.hidden = true;
    });
    watch();
  });

  // Asks what became of a form whose answer was not seen. If it arrived, says so, and has its draft dropped.
  async function askAfter(name, cameBack) {
    const { key, at, answered } = unanswered(name);
    if (!answered) {
      const address = `${document.body.dataset.receipt}?key=${encodeURIComponent(key)}`;
      const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout?.(10000) });
      if (!(await response.json()).arrived) return Date.now() - at > GIVEN_UP && forget(name);
      document.dispatchEvent(new CustomEvent("potra:arrived", { detail: name }));
    }
    forget(name);
    if (!answered || cameBack) Potra.say(document.body.dataset.arrived);
  }

  // A form that has left the page with no answer cannot be sent again. The one in its place, such as the next round's,
  // must inherit neither its key nor its draft.
  document.addEventListener("potra:refreshed", () => {
    for (const form of [...sent].filter((each) => !each.isConnected)) {
      const name = nameOf(form);
      sent.delete(form);
      if (!unanswered(name) || unanswered(name).answered || [...sent].some((each) => nameOf(each) === name)) continue;
      askAfter(name).then(() => unanswered(name) ?? Potra.refresh(name)).catch(() => sent.add(form));
    }
  });

  // Back shows a page as it was left or as it was first fetched, with keys that may have been spent since.
  addEventListener("pageshow", async ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    const places = Potra.stored(Object.keys)?.filter((each) => each.startsWith(UNANSWERED)) ?? [];
    for (const form of document.forms) renewKey(form);
    await Promise.allSettled(places.map((each) => askAfter(each.slice(UNANSWERED.length), cameBack)));
    document.dispatchEvent(new Event("potra:settled"));
  });
})();
