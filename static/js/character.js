// Dialogs, and small comforts on a character's pages. Each page works without them.
"use strict";

let opener = null;

// Noted before the dialog comes, since a field or button in it may take the focus as it arrives.
document.addEventListener("submit", ({ submitter }) => {
  if (!document.querySelector("dialog")) opener = submitter?.form.id === "look" ? submitter : null;
}, true);

// A redraw may have put another button in its place.
function returnFocus() {
  if (!opener || document.querySelector("dialog")) return;
  const same = [...document.querySelectorAll("[form=look]")].find((each) => each.value === opener.value);
  (opener.isConnected ? opener : same)?.focus({ preventScroll: true });
  opener = null;
}

// The server sends a dialog already open; here it is made modal.
function raiseDialog() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog && !dialog.matches(":modal")) {
    dialog.removeAttribute("open");
    dialog.showModal();
    dialog.scrollTop = 0; // A focused button at its foot would hide its title.
  }
  dialog?.querySelector(".error")?.scrollIntoView({ block: "nearest" });
}

function filterList(input) {
  const wanted = input.value.trim().toLowerCase();
  for (const row of document.querySelectorAll(input.dataset.filters)) {
    row.hidden = !(row.getAttribute("aria-label") ?? row.textContent).toLowerCase().includes(wanted);
  }
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  raiseDialog();
  if (ctx.request.method === "POST") returnFocus();
  document.querySelectorAll("[data-filters]").forEach(filterList);
  if (ctx.sourceElement.matches("[data-to-top]")) {
    const top = document.querySelector(".builder").getBoundingClientRect().top;
    if (top < 0) window.scrollBy(0, top);
  }
});

// htmx obeys `autofocus` after every swap, but a preview or a live update must leave the focus where it is.
document.addEventListener("htmx:after:settle", ({ detail: { task } }) => {
  if (task.sourceElement?.matches("[hx-vals*=preview], [data-live]")) task.target.querySelector("[autofocus]")?.removeAttribute("autofocus");
});

// A preview that arrives after its dialog was closed or sent must not bring it back.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.vals?.preview && !ctx.sourceElement.isConnected) event.preventDefault();
});

document.addEventListener("close", ({ target }) => {
  document.body.append(trouble);
  target.remove();
  raiseDialog();
  returnFocus();
}, true);

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-closes]")) {
    event.preventDefault();
    event.target.closest("dialog").close();
  }
  const field = document.getElementById(event.target.dataset.fills);
  if (field) {
    field.value = event.target.textContent;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Capturing, so that the other ticks of a group are cleared before htmx reads the form.
document.addEventListener("input", ({ target }) => {
  if (target.dataset.filters) filterList(target);
  if (!target.dataset.group || !target.checked) return;
  for (const other of target.form.querySelectorAll("[data-group]")) {
    if (other !== target && other.dataset.group === target.dataset.group) other.checked = false;
  }
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]") && target.value) target.form.requestSubmit();
});

raiseDialog();
