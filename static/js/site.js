// What htmx leaves to us: no request is lost or counted twice, and each failure is said aloud. No game rules here.
"use strict";

const PATIENCE_MS = 20000;
const trouble = document.getElementById("trouble");
const unsavedFields = new Set();
let writesUnderWay = 0;
let whenSaved = null;

const nonce = () => crypto.getRandomValues(new Uint32Array(2)).join("");
const isSaving = () => writesUnderWay > 0 || [...unsavedFields].some((field) => field.isConnected);

function report(message, buttonLabel) {
  const button = trouble.querySelector("button");
  trouble.querySelector("span").textContent = message;
  button.textContent = buttonLabel;
  // Outside an open dialog it could be neither seen nor tapped.
  (document.querySelector("dialog:modal") ?? document.body).append(trouble);
  trouble.hidden = false;
  return new Promise((resolve) => {
    button.onclick = window.ononline = () => {
      trouble.hidden = true;
      document.body.append(trouble);
      resolve();
    };
  });
}

// The same body goes again, with the same key, so the server counts it once. Later clicks wait their turn.
async function fetchUntilAnswered(url, request) {
  for (;;) {
    let message = "No answer from the server, so that may not be saved yet.";
    try {
      const timeout = AbortSignal.timeout(PATIENCE_MS);
      const signal = AbortSignal.any ? AbortSignal.any([request.signal, timeout]) : timeout;
      const response = await fetch(url, { ...request, signal });
      if (response.status < 500) {
        await response.clone().arrayBuffer(); // An answer can also break off half way.
        return response;
      }
      message = "The server had a fault, so that is not saved yet.";
    } catch (error) {
      if (request.signal.aborted) throw error;
    }
    await report(message, "Try again");
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.fetch = fetchUntilAnswered;
  if (ctx.request.method !== "POST") return;
  writesUnderWay += 1;
  ctx.sourceElement.querySelectorAll("input, textarea").forEach((field) => unsavedFields.delete(field));
  // Two quick taps on one button come from the same form, and both must count.
  const { body } = ctx.request;
  if (body.has("key")) body.set("key", `${body.get("key")}-${nonce()}`);
  // Only the quick succession of one's own keystrokes may overwrite a text without asking.
  ctx.refreshSeen = () => ctx.sourceElement.elements?.seen && ctx.request.body.set("seen", ctx.sourceElement.elements.seen.value);
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => ctx.refreshSeen?.());

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  writesUnderWay -= 1;
  if (!isSaving() && ctx.response?.status < 400) whenSaved?.();
  if (!isSaving()) whenSaved = null;
});

document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  if (ctx.response.status === 422) return;
  const isPlain = ctx.response.headers.get("Content-Type")?.startsWith("text/plain");
  report(isPlain ? ctx.text : "That did not go through. Reload the page and try again.", "Close");
});

// A reload comes back to the same tab and search.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const address = ctx.response.headers.get("HX-Replace-Url");
  if (address) history.replaceState(null, "", address);
});

document.addEventListener("input", ({ target }) => {
  if (target.closest("[data-saves-itself]")) unsavedFields.add(target);
});

window.addEventListener("beforeunload", (event) => {
  if (isSaving()) event.preventDefault();
});

// A page brought back by the Back button is a new form, not the old one sent twice.
window.addEventListener("pageshow", () => {
  document.querySelectorAll("input[name=key]").forEach((input) => (input.value = nonce()));
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([hx-get], [href^='#'], [target], [data-closes])");
  if (link && isSaving() && trouble.hidden && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    whenSaved = () => (location.href = link.href);
  }
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    const field = document.getElementById(copier.dataset.copy);
    field.select();
    // Over plain HTTP, as on a table's wifi, browsers offer no navigator.clipboard.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    copier.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
});
