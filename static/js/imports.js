// Small comforts for the import page, which works without them.
"use strict";

document.querySelectorAll(".for-all").forEach((buttons) => {
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    const choices = buttons.closest("section").querySelectorAll(`.fates input[value="${target.value}"]`);
    choices.forEach((choice) => (choice.checked = true));
  });
});

// Too much is turned away before it is sent, and so stays in its box.
document.addEventListener("submit", (event) => {
  for (const field of event.target.querySelectorAll("[data-most]")) {
    // A form sends each line break as two bytes.
    const size = field.files ? (field.files[0]?.size ?? 0) : new Blob([field.value.replaceAll("\n", "\r\n")]).size + 2000;
    if (size <= Number(field.dataset.most)) continue;
    event.preventDefault();
    field.setCustomValidity("That is over 2 MB. Import it in parts.");
    field.reportValidity();
    field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  }
});
