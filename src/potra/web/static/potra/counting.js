// Saves each box of the day's counts as it is typed, and shows what the other masters have saved.
"use strict";

(() => {
  const RETRY = 3000;
  const status = () => document.getElementById("saving");
  if (!status()) return;
  const form = () => status().closest("form"); // it is replaced whenever one of its buttons is pressed
  const boxes = () => [...form().querySelectorAll("[data-row] input")];
  const textOf = (box) => (box.type === "checkbox" ? (box.checked ? "on" : "") : box.value);
  const read = (name) => JSON.parse(form().elements[name].value);
  const write = (name, value) => (form().elements[name].value = JSON.stringify(value));
  const storedName = (box) => `stored-${box.closest("[data-row]").dataset.row}`;
  const say = (state) => (status().textContent = status().dataset[state]);
  let saving, again, unanswered, behind;

  function changes() {
    const { day, csrfmiddlewaretoken } = form().elements;
    const body = new URLSearchParams({ changed_only: 1, day: day.value, csrfmiddlewaretoken: csrfmiddlewaretoken.value });
    const [opened, seen] = [read("opened"), {}];
    for (const box of boxes().filter((each) => textOf(each) !== (opened[each.name] ?? ""))) {
      body.set(box.name, textOf(box));
      for (const name of [box.name, storedName(box)]) seen[name] = opened[name];
    }
    body.set("opened", JSON.stringify(seen));
    return body;
  }

  const send = (body, keepalive) => fetch(form().getAttribute("action"), { method: "POST", body, keepalive });

  function show(answer, sent) {
    const opened = read("opened");
    behind = false;
    for (const box of boxes()) {
      const { name } = box;
      const saved = answer.saved[name] ?? "";
      const inUse = box === document.activeElement && box.type === "text";
      const accepted = sent.has(name) && !answer.unsaved.includes(name);
      const untouched = accepted ? textOf(box) === sent.get(name) : textOf(box) === (opened[name] ?? "");
      if (accepted) opened[name] = sent.get(name);
      // Another's number never lands in a box that is being typed in: it is shown as a clash instead.
      if (untouched && !inUse) {
        opened[name] = saved;
        if (box.type === "checkbox") box.checked = Boolean(saved);
        else box.value = saved;
      }
      behind ||= inUse && untouched && saved !== textOf(box);
      if (name.startsWith("left-")) {
        box.placeholder = answer.saved[storedName(box)] ?? "0";
        if (untouched && !inUse) opened[storedName(box)] = box.placeholder;
      }
    }
    write("opened", opened);
    write("clashing", answer.clashing);
    for (const row of form().querySelectorAll("[data-row]")) {
      const who = row.dataset.row;
      row.querySelector(".problem").textContent = answer.problems[who] ?? "";
      if (!(who in answer.awarded)) continue;
      row.querySelector(".note").textContent = answer.notes[who] ?? "";
      row.querySelector("[name^=pequis]").placeholder = answer.awarded[who];
    }
    document.getElementById("day-summary").innerHTML = answer.summary;
    if (!answer.unsaved.length) form().querySelector(":scope > .problem")?.remove();
    if (!again) say(answer.unsaved.length ? "unsaved" : "saved");
  }

  async function saveOnce() {
    // What got no answer may have been saved. It goes again first, or the next change would clash with it.
    if (unanswered) again = true;
    const [sent, sentFrom] = [(unanswered ??= changes()), form()];
    const response = await send(sent);
    const answer = await response.text();
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    if (response.ok && !response.redirected) {
      const saved = JSON.parse(answer);
      if (sentFrom === form()) show(saved, sent);
    } else {
      const page = new DOMParser().parseFromString(answer, "text/html");
      status().textContent = page.querySelector("[data-problem]")?.textContent ?? status().dataset.unsaved;
    }
    unanswered = null;
  }

  function save() {
    again = true;
    return (saving ??= (async () => {
      try {
        while (again) {
          again = false;
          await saveOnce();
        }
      } catch {
        say("offline");
        setTimeout(save, RETRY);
      } finally {
        saving = null;
      }
    })());
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("[data-row]")) return;
    if (!unanswered || saving) say("saving");
    save();
  });

  // Enter goes down the column, as one counts.
  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !target.matches(".bag-row input")) return;
    target.closest(".bag-row").nextElementSibling?.querySelector(`[name^=${target.name.split("-")[0]}]`).focus();
  });

  // A button waits for the save on its way, which it would otherwise take for another master's.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.target !== form() || !saving) return;
    event.preventDefault();
    saving.then(() => event.detail.issueRequest());
  });

  document.addEventListener("potra:refreshed", save);
  // A box that was left alone while in use now catches up.
  document.addEventListener("focusout", ({ target }) => behind && target.closest("[data-row]") && save());
  addEventListener("pagehide", () => saving && send(changes(), true));
  addEventListener("beforeunload", (event) => unanswered && !saving && event.preventDefault());
})();
