// Adds rows to the lists in a creature's form.
"use strict";

const totalField = (list) => list.querySelector(`[name="${list.dataset.rows}-TOTAL_FORMS"]`);

function addRow(list) {
  const pattern = list.querySelector("template");
  // Counted from the page, since a browser may put back an earlier total on reloading.
  const count = list.querySelectorAll(".row").length;
  pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("__prefix__", count));
  totalField(list).value = count + 1;
  return pattern.previousElementSibling;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-adds-row]")) addRow(target.closest("[data-rows]")).querySelector("input:not([type=hidden])").focus();
});

// A draft needs as many rows as it had.
document.addEventListener("restoring", ({ detail: draft }) => {
  for (const list of document.querySelectorAll("[data-rows]")) {
    const wanted = Number(draft.get(totalField(list).name));
    [...list.querySelectorAll(".row")].slice(wanted).forEach((row) => row.remove());
    while (list.querySelectorAll(".row").length < wanted) addRow(list);
  }
});
