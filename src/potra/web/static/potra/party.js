// The party beside a scene. On a narrow screen it slides in over the scene, which stays where it was.
// A link marked [data-panel] leads to a page of its own, such as a sheet, which is shown in the panel instead and kept up to date.
"use strict";

(() => {
  const panel = document.getElementById("party");
  const holder = document.getElementById("party-page");
  const beside = matchMedia("(min-width: 62.5rem)");
  let opener, shown, fetching;

  function slide(open) {
    open &&= !beside.matches;
    if (open === panel.classList.contains("open")) return;
    if (open) opener = document.activeElement;
    panel.classList.add("slides");
    panel.classList.toggle("open", open);
    for (const behind of document.querySelectorAll(".bar, main, body > footer")) behind.inert = open;
    (open ? panel : opener).focus({ preventScroll: true });
  }

  function showParty() {
    fetching?.abort();
    shown = fetching = null;
    holder.replaceChildren();
    holder.removeAttribute("aria-busy");
  }

  // Returns whether it was drawn. One that is asked for later takes its place.
  async function draw(address, tapped) {
    fetching?.abort();
    const own = (fetching = new AbortController());
    try {
      const response = await fetch(address, { headers: { "Potra-Background": "1" }, cache: "no-store", signal: own.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.getElementById("for-panel");
      if (response.status >= 500) throw new Error(response.statusText);
      if (!fresh) return showParty(); // the character is gone, or hidden
      if (tapped) document.getElementById("tray")?.remove();
      page.querySelectorAll("noscript").forEach((each) => each.remove());
      fresh.querySelectorAll("[id^='e-']").forEach((each) => each.removeAttribute("id")); // the scene has those entries
      Potra.reconcile(holder, fresh);
      holder.dispatchEvent(new CustomEvent("potra:drawn", { bubbles: true }));
      shown = address;
      return true;
    } catch {
      if (tapped && !own.signal.aborted) Potra.say(document.getElementById("connection").dataset.lost, 4000);
    } finally {
      if (fetching === own) {
        fetching = null;
        holder.removeAttribute("aria-busy");
      }
    }
  }

  async function showPage(address) {
    const another = address.pathname !== shown?.pathname;
    holder.setAttribute("aria-busy", "true");
    slide(true);
    if (another) {
      shown = null;
      holder.replaceChildren();
    }
    if (!(await draw(address, true))) return another && !fetching && showParty();
    if (another) panel.scrollTop = 0;
    (document.getElementById("tray") ?? panel).focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-panel], a[href='#party']");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      if (link.hash === "#party") {
        showParty();
        slide(true);
        panel.focus({ preventScroll: true });
      } else showPage(new URL(link.href));
    } else if (event.target.closest("[data-shuts]") || !event.composedPath().includes(panel)) slide(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && slide(false));
  beside.addEventListener("change", () => slide(false));

  // What has been rolled or asked for is to be seen in the scene.
  holder.addEventListener("potra:sent", ({ target }) => {
    const tray = target.closest("#tray");
    panel.focus({ preventScroll: true });
    if (target.closest("[data-plays]")) slide(false);
    if (!tray) return showParty();
    fetching?.abort();
    tray.remove();
    shown = new URL(shown.pathname, location);
    slide(false);
  });
  document.addEventListener("potra:refreshed", () => shown && !holder.hasAttribute("aria-busy") && draw(shown));
})();
