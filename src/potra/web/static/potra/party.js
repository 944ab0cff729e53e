// The party beside a scene. On a narrow screen it slides in over the scene, which stays where it was.
"use strict";

(() => {
  const panel = document.getElementById("party");
  const beside = matchMedia("(min-width: 62.5rem)");
  let opener;

  function slide(open) {
    open &&= !beside.matches;
    if (open === panel.classList.contains("open")) return;
    if (open) opener = document.activeElement;
    panel.classList.add("slides");
    panel.classList.toggle("open", open);
    for (const behind of document.querySelectorAll(".bar, main, body > footer")) behind.inert = open;
    (open ? panel : opener).focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("a[href='#party']")) {
      event.preventDefault();
      slide(true);
    } else if (event.target.closest("[data-shuts]") || !event.composedPath().includes(panel)) slide(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && slide(false));
  beside.addEventListener("change", () => slide(false));
})();
