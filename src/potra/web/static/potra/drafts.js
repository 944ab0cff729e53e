// Drafts outlive a closed tab and an expired login. A draft is the whole form, so a secret never comes back public.
"use strict";

(() => {
  const WORDS = ".draft textarea";
  // Of the hidden fields, these say what the writer had seen. The rest are the server's to set.
  const FIELDS = "[name]:not(button, [type=file], [type=hidden], .preview *), [name=seen], [name=opened], [name=key]";
  const place = (id) => `potra-draft:${document.body.dataset.account}:${id}`;
  const placeOf = (form) => place(form.getAttribute("id"));
  const read = (where) => Potra.stored((store) => JSON.parse(store.getItem(where)));
  const write = (where, draft) => Potra.stored((store) => store.setItem(where, JSON.stringify(draft)));
  const filesOf = (form) => [...(form.querySelector("[type=file]")?.files ?? [])];
  const isChoice = (field) => field.matches("[type=radio], [type=checkbox]");
  let settled = false;

  // Pictures that have yet to be uploaded are too big for localStorage.
  function withFiles(use) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("potra-drafts");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = reject;
      opening.onsuccess = () => {
        const asked = use(opening.result.transaction("files", "readwrite").objectStore("files"));
        Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject });
        opening.result.close();
      };
    }).catch(() => null);
  }

  // As bytes, since a private Safari refuses to store a File.
  async function keepFiles(form) {
    const chosen = filesOf(form);
    const copy = async (file) => ({ name: file.name, type: file.type, bytes: await file.arrayBuffer() });
    const copies = await Promise.all(chosen.map(copy)).catch(() => []);
    if (filesOf(form)[0] === chosen[0]) withFiles((files) => files.put(copies, placeOf(form)));
  }

  function drop(where) {
    if (read(where)?.files) withFiles((files) => files.delete(where));
    Potra.stored((store) => store.removeItem(where));
  }

  // `sent` says that the form has gone to the server just as it is kept here.
  function keep(form, sent = false) {
    if (!form.querySelector(WORDS)) return;
    const fields = {};
    for (const field of form.querySelectorAll(FIELDS)) {
      fields[field.name] ??= [];
      if (field.checked || !isChoice(field)) fields[field.name].push(field.value);
    }
    const files = filesOf(form).length;
    // A form that is mostly choices, such as a new character, is worth keeping with no words in it.
    const written = form.querySelector(".draft.whole") || [...form.querySelectorAll(WORDS)].some((field) => field.value);
    if (!files && read(placeOf(form))?.files) drop(placeOf(form));
    if (sent || written || files || fields.pictures?.length) {
      write(placeOf(form), { action: form.getAttribute("action"), fields, files, sent });
    } else {
      drop(placeOf(form));
      form.querySelector(".draft-note")?.remove();
    }
  }

  function fill(form, fields) {
    for (const field of form.querySelectorAll(FIELDS)) {
      if (!(field.name in fields)) continue;
      const values = [fields[field.name]].flat();
      const before = isChoice(field) ? field.checked : field.value;
      if (isChoice(field)) field.checked = values.includes(field.value);
      else field.value = values[0];
      if (field.selectedIndex < 0) field.selectedIndex = 0;
      if (before !== (isChoice(field) ? field.checked : field.value)) field.closest("details")?.setAttribute("open", "");
    }
    Potra.markReaders(form, fields.recipients ?? []);
    form.setAttribute("data-readers-chosen", "");
  }

  function label(form) {
    if (!form.querySelector(".draft-note")) form.prepend(document.getElementById("draft-note").content.cloneNode(true));
  }

  async function restore(form) {
    const where = placeOf(form);
    const draft = read(where);
    if (!draft || form.matches("[data-touched], [data-returned]")) return;
    // The first release kept the recipients apart.
    const fields = { recipients: draft.recipients, ...draft.fields };
    form.setAttribute("data-touched", "");
    fill(form, fields);
    label(form);
    if (draft.files) {
      const chosen = new DataTransfer();
      for (const { name, type, bytes } of (await withFiles((files) => files.get(where))) ?? []) {
        chosen.items.add(new File([bytes], name, { type }));
      }
      Object.assign(form.querySelector("[type=file]"), { files: chosen.files }).closest("details").open = true;
    }
    const action = draft.action ?? form.getAttribute("action");
    if (action === form.getAttribute("action") && !fields.pictures?.length) return Potra.previewAgain(form);
    // It had a roll or uploaded pictures, which only the server can draw.
    form.inert = true;
    const values = { ...fields, preview: "draft" };
    await htmx.ajax("post", action, { source: form, values }).catch(() => {});
    form.inert = false;
    label(document.getElementById(form.getAttribute("id")));
  }

  function restoreAll() {
    if (settled) [...document.forms].filter((form) => form.querySelector(WORDS)).forEach(restore);
  }

  document.addEventListener("input", ({ target: { form, type } }) => {
    if (!form?.querySelector(WORDS)) return;
    keep(form);
    if (type === "file") keepFiles(form);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".draft-note button")) return;
    drop(placeOf(target.form));
    target.form.reset();
    location.reload();
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => target.matches("form") && keep(target));
  document.addEventListener("potra:sending", ({ target }) => keep(target, true));
  document.addEventListener("potra:sent", ({ target }) => {
    drop(placeOf(target));
    if (target.querySelector(WORDS)) target.setAttribute("data-sent", "");
  });

  // Whatever was added to it after sending is still a draft, and needs a key that has not been spent.
  document.addEventListener("potra:arrived", ({ detail: id }) => {
    const draft = read(place(id));
    if (!draft) return;
    if (!draft.sent) return write(place(id), { ...draft, fields: { ...draft.fields, key: undefined } });
    drop(place(id));
    const form = document.getElementById(id);
    if (form?.matches("[data-touched]")) form.setAttribute("data-sent", "");
    form?.reset();
  });

  document.addEventListener("potra:settled", () => {
    // Back has brought up words that were sent, which would pass for a draft.
    if (document.querySelector("form[data-sent]")) return location.reload();
    settled = true;
    restoreAll();
  });
  for (const drawn of ["potra:refreshed", "potra:drawn"]) document.addEventListener(drawn, restoreAll);
})();
