// Small comforts for requests.
"use strict";

// An exact difficulty overrules the named ones, so choosing a name again empties it.
document.addEventListener("click", ({ target }) => {
  const exact = target.matches("[type=radio][name=difficulty]") && target.form.elements.exact;
  if (!exact?.value) return;
  exact.value = "";
  exact.dispatchEvent(new Event("input", { bubbles: true }));
});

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
