// Adds a row to one of the lists in a creature's form.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-adds-row]")) return;
  const list = target.closest("[data-rows]");
  const total = list.querySelector(`[name="${list.dataset.rows}-TOTAL_FORMS"]`);
  const pattern = list.querySelector("template");
  // Counted from the page, since a browser may put back an earlier total on reloading.
  const count = list.querySelectorAll(".row").length;
  pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("__prefix__", count));
  total.value = count + 1;
  pattern.previousElementSibling.querySelector("input:not([type=hidden])").focus();
});
