// A pad for the faces of real dice. Its text field is all that it keeps, and the server says which face goes again.
"use strict";

(() => {
  const fieldOf = (pad) => pad.querySelector("[name=faces]");
  const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

  // The dice so far, each as its throws, and whether the last has yet to be thrown again.
  function read(pad) {
    const typed = fieldOf(pad).value.replace(/\s*\+\s*/g, "+");
    const dice = typed.split(/[,;\s]+/).map((die) => die.split("+").filter(Boolean)).filter((die) => die.length);
    const again = dice.length > 0 && dice.at(-1).at(-1) === pad.dataset.again;
    return { dice, again, done: !again && dice.length >= Number(pad.dataset.dice) };
  }

  function draw(pad) {
    if (!pad.querySelector(".tapped")) return;
    const { dice, again, done } = read(pad);
    const { sides, next, onceMore } = pad.dataset;
    const face = (value) => element("b", sides === "6" && /^[1-6]$/.test(value) ? `die f${value}` : "die any", value);
    const chains = dice.map((throws, index) => {
      const faces = throws.map(face);
      if (again && index === dice.length - 1) faces.push(element("b", "die missing"));
      const chain = element("span", "chain");
      chain.append(...faces.flatMap((each) => [element("i", "", "+"), each]).slice(1));
      return chain;
    });
    const missing = Math.min(Number(pad.dataset.dice) - dice.length, 40);
    pad.querySelector(".dice").replaceChildren(...chains, ...Array.from({ length: missing }, () => element("b", "die missing")));
    pad.querySelector(".prompt").textContent = done ? pad.dataset.done : again ? onceMore : next.replace("#", dice.length + 1);
    // Not `disabled`, which would drop the focus of someone on a keyboard.
    for (const key of pad.querySelectorAll("[data-face]")) key.setAttribute("aria-disabled", done);
    pad.querySelector("[data-undo]").setAttribute("aria-disabled", !dice.length);
    pad.toggleAttribute("data-complete", done);
  }

  // With no face, it takes the last one back.
  function press(pad, face) {
    const { dice, again, done } = read(pad);
    if (!face) dice.at(-1)?.pop();
    else if (again) dice.at(-1).push(face);
    else if (!done) dice.push([face]);
    fieldOf(pad).value = dice.filter((die) => die.length).map((die) => die.join("+")).join(", ");
    fieldOf(pad).dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const key = target.closest(".pad :is([data-face], [data-undo])");
    if (key) press(key.closest(".pad"), key.dataset.face);
  });

  document.addEventListener("input", ({ target }) => target.closest(".pad") && draw(target.closest(".pad")));

  const drawAll = () => document.querySelectorAll(".pad").forEach(draw);
  for (const name of ["DOMContentLoaded", "htmx:afterSwap", "potra:refreshed", "potra:settled"]) document.addEventListener(name, drawAll);
})();
