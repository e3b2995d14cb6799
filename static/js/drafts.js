// Keeps typed text in the browser until the server has it, so that it outlives a reload, a closed tab or an expired
// sign-in. Each key press is stored at once, because iOS gives a page no warning before it goes.
"use strict";

const DRAFT_LIFETIME_MS = 14 * 24 * 60 * 60 * 1000;
const LONG_FORMS = "[data-guards-typing], [data-keeps-draft]";
const NEVER_KEPT = ["csrfmiddlewaretoken", "key"];

const draftKey = (name) => `draft ${player} ${name}`;

for (const key of storageKeys("draft ")) {
  if (Date.now() - readStored(key)?.at > DRAFT_LIFETIME_MS) dropStored(key);
}

function discardButton(form, key) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard mine" });
  button.className = "quiet";
  button.onclick = () => {
    dropStored(key);
    refused.delete(form);
    location.reload();
  };
  return button;
}

// Fields that save themselves. A draft also lists the texts that the server may hold without anyone else's doing.

const fieldOf = (form) => form.querySelector("textarea, input:not([type=hidden])");
const fieldKey = (form) => draftKey(`${new URL(form.getAttribute("action"), location).pathname} ${fieldOf(form).name}`);
const selfSaving = () => document.querySelectorAll("[data-saves-itself]");
const isUnderWay = (form) => unsent.has(form) || [...writesUnderWay].some((ctx) => ctx.sourceElement === form);
const sentText = (ctx) => ctx.request.body.get(fieldOf(ctx.sourceElement).name);

function showState(form, words, className) {
  const state = form.querySelector("[aria-live]");
  if (state.querySelector("p")?.textContent === words) return;
  state.querySelector("p")?.remove();
  state.append(Object.assign(document.createElement("p"), { textContent: words, className }));
}

function showWaiting(form) {
  if (trouble.hidden) showState(form, "Saving…", "hint");
  else showState(form, "Not saved yet.", "error");
}

function keepField(form) {
  form.ownTexts ??= [fieldOf(form).defaultValue];
  writeStored(fieldKey(form), { text: fieldOf(form).value, ownTexts: form.ownTexts });
}

function restoreField(form) {
  if (form.ownTexts) return;
  const field = fieldOf(form);
  const draft = readStored(fieldKey(form));
  form.ownTexts = [field.defaultValue];
  if (!draft) return;
  const isChangedElsewhere = !draft.ownTexts.includes(field.defaultValue);
  // A long text can be joined to the other device's. A name cannot, and the newer one stays.
  if (draft.text === field.defaultValue || (isChangedElsewhere && !field.matches("textarea"))) return dropStored(fieldKey(form));
  if (isChangedElsewhere) {
    form.elements.seen.value = "";
    form.ownTexts = draft.ownTexts;
  }
  field.value = draft.text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-saves-itself]")) return;
  keepField(form);
  showWaiting(form);
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (!form.matches("[data-saves-itself]")) return;
  form.ownTexts = [form.ownTexts?.[0], sentText(ctx)];
  keepField(form);
});

document.addEventListener("unanswered", () => [...selfSaving()].filter(isUnderWay).forEach(showWaiting));

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (form.matches("[data-saves-itself]")) {
    const wentThrough = !refused.has(form);
    if (wentThrough) form.ownTexts = [isUnderWay(form) ? sentText(ctx) : fieldOf(form).value];
    if (isUnderWay(form)) {
      keepField(form);
      showWaiting(form); // The answer's "Saved" is about an earlier text.
    } else if (wentThrough) {
      dropStored(fieldKey(form));
    } else {
      if (ctx.response?.status !== 422) showState(form, "Not saved. It is kept in this browser, and sent when you reload.", "error");
      form.querySelector("[aria-live] p").append(" ", discardButton(form, fieldKey(form)));
    }
  }
  selfSaving().forEach(restoreField); // Another tab of the builder may have brought some.
});

document.addEventListener("abandoned", ({ target }) => dropStored(fieldKey(target)));

// A phone that is put away may never wake this page again, so the pause after typing is cut short.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) [...selfSaving()].filter((form) => unsent.has(form)).forEach((form) => form.requestSubmit());
});

// Long forms, which are sent by their button. A draft includes the version that was opened, so a clash still shows.

const longForm = document.querySelector(LONG_FORMS);
const longFormKey = draftKey(location.pathname + location.search);

function valuesOf(form) {
  const isKept = ([name, value]) => typeof value === "string" && !NEVER_KEPT.includes(name);
  return new URLSearchParams([...new FormData(form)].filter(isKept)).toString();
}

const keepLongForm = () => writeStored(longFormKey, { values: valuesOf(longForm) });

function fillIn(form, values) {
  const places = new Map();
  for (const field of form.querySelectorAll("input[name]:not([type=file]), select[name], textarea[name]")) {
    if (NEVER_KEPT.includes(field.name)) continue;
    const wanted = values.getAll(field.name);
    const before = [field.value, field.checked].join();
    const place = places.get(field.name) ?? 0;
    places.set(field.name, place + 1);
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = wanted.includes(field.value);
    else if (field.multiple) for (const option of field.options) option.selected = wanted.includes(option.value);
    else if (place < wanted.length) field.value = wanted[place];
    if (before !== [field.value, field.checked].join()) field.closest("details")?.setAttribute("open", "");
  }
}

function restoreLongForm() {
  const draft = readStored(longFormKey);
  if (!draft || draft.values === valuesOf(longForm)) return;
  const values = new URLSearchParams(draft.values);
  longForm.dispatchEvent(new CustomEvent("restoring", { bubbles: true, detail: values }));
  fillIn(longForm, values);
  longForm.dispatchEvent(new Event("restored", { bubbles: true }));
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
  notice.append("Here is what you typed earlier. It is not saved yet. ", discardButton(longForm, longFormKey));
  longForm.before(notice);
}

longForm?.addEventListener("input", keepLongForm);
longForm?.addEventListener("click", ({ target }) => target.matches("a.button") && dropStored(longFormKey)); // Cancel.

// A form that was saved is answered with a redirect. One that was not is drawn again, or leads to the sign-in page.
document.addEventListener("submit", ({ target, defaultPrevented }) => {
  const isSent = !defaultPrevented && target.getAttribute("method") === "post" && (target === longForm || isAnswerToForm);
  if (isSent) quietly(() => sessionStorage.setItem("sent-draft", longFormKey));
});

const sentDraft = quietly(() => sessionStorage.getItem("sent-draft"));
const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
const wasSaved = player && wasRedirected && !document.querySelector("main > .notice.error");
const isDrawnAgain = isAnswerToForm && longForm; // It is then kept afresh, under this page's address.
if (sentDraft && (wasSaved || isDrawnAgain)) dropStored(sentDraft);
quietly(() => sessionStorage.removeItem("sent-draft"));

// After htmx and the page's own scripts have started.
document.addEventListener("DOMContentLoaded", () => setTimeout(() => {
  selfSaving().forEach(restoreField);
  if (longForm) (isAnswerToForm ? keepLongForm : restoreLongForm)();
}));
