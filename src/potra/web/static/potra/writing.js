// Writing: the buttons for markup, and the names of those who will read it.
"use strict";

(() => {
  const WORDS = ".draft textarea";
  const marked = (form) => [...form.querySelectorAll("[name=recipients]:checked")].map((box) => box.value);

  function nameReaders(form) {
    for (const reader of form.querySelectorAll("[data-reader]")) reader.hidden = !marked(form).includes(reader.dataset.reader);
  }

  // If all of them have left it is for the master alone: a secret never falls open by itself.
  Potra.markReaders = (form, wanted) => {
    const boxes = [...form.querySelectorAll("[name=recipients]")];
    for (const box of boxes) box.checked = wanted.includes(box.value);
    if (boxes.length && wanted.length) {
      if (!marked(form).length) boxes[0].checked = true;
      boxes[0].closest("details")?.setAttribute("open", "");
    }
    nameReaders(form);
  };

  // The words stay, while the names round them follow the scene.
  const NAMING = [".readers", "fieldset:has([name=recipients])", ".field.voice, [type=hidden][name=character]"];
  const names = (part) => [part, ...part.querySelectorAll("[value]")].map((each) => each.value) + part.textContent;
  function follow(form, twin) {
    const voice = form.elements.character?.value;
    const blank = !form.querySelector("[name=pictures]") && [...form.querySelectorAll(`${WORDS}, [type=file]`)].every((each) => !each.value);
    // Whoever has yet to write is answering what has just arrived.
    const wanted = marked(blank && !marked(form).length ? twin : form);
    for (const selector of NAMING) {
      const [old, fresh] = [form, twin].map((each) => each.querySelector(selector));
      if (old && fresh && names(old) !== names(fresh)) old.replaceWith(fresh.cloneNode(true));
    }
    if (form.querySelector(`[name=character] > [value="${voice}"]`)) form.elements.character.value = voice;
    Potra.markReaders(form, wanted);
    if (blank && String(marked(form)) === String(marked(twin))) form.elements.seen.value = twin.elements.seen.value;
  }

  // Wraps the selection, or leaves the caret between the marks. A `line` mark goes at the start of the line.
  function mark(field, { open, close = "", line }) {
    if (line !== undefined) {
      const start = field.value.slice(0, field.selectionStart).lastIndexOf("\n") + 1;
      field.setSelectionRange(start, start + field.value.slice(start).search(/\n|$/));
    }
    const { selectionStart: start, selectionEnd: end, value } = field;
    const inside = value.slice(start, end).trimEnd();
    field.focus();
    field.setSelectionRange(start, start + inside.length);
    // Unlike setting the value, this can be undone.
    if (!document.execCommand("insertText", false, open + inside + close)) field.setRangeText(open + inside + close);
    const stop = start + open.length + inside.length;
    field.setSelectionRange(line === undefined ? start + open.length : stop, stop);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A request made only of players outside the secret conversation is no part of it, so its readers are not kept.
  function followRollers(form) {
    const boxes = [...form.querySelectorAll("[name=recipients]")];
    const inherited = boxes.filter((box) => box.defaultChecked).map((box) => box.value);
    const players = boxes.filter((box) => form.querySelector(`[name=character][value="${box.value}"]:checked`));
    const outside = players.length && !players.some((box) => inherited.includes(box.value));
    if (inherited.length) Potra.markReaders(form, outside ? ["masters"] : inherited);
  }

  document.addEventListener("input", ({ target }) => {
    const { form, name, value, checked } = target;
    if (!form) return;
    if (name === "recipients") form.setAttribute("data-readers-chosen", "");
    if (name === "character" && !form.matches("[data-readers-chosen], [data-returned]")) followRollers(form);
    if (name === "recipients" && checked) {
      // "Only the master" and a name cannot both be meant.
      for (const box of form.querySelectorAll("[name=recipients]")) {
        if ((box.value === "masters") !== (value === "masters")) box.checked = false;
      }
    }
    nameReaders(form);
  });

  let lastWritten;
  document.addEventListener("focusin", ({ target }) => target.matches(WORDS) && (lastWritten = target));
  // The field keeps the focus, and a phone its keyboard.
  document.addEventListener("mousedown", (event) => event.target.closest("[data-open]") && event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-open]");
    if (button) mark(lastWritten?.form === button.form ? lastWritten : button.form.querySelector(WORDS), button.dataset);
    // An update must not redraw the form while its file is being chosen.
    if (target.type === "file") target.form.setAttribute("data-touched", "");
  });

  document.addEventListener("potra:redrawn", ({ target, detail }) => target.elements.seen && follow(target, detail));
  addEventListener("pageshow", () => [...document.forms].forEach(nameReaders));
})();
