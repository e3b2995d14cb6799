// A page's side of opening with no signal: it names the pages to keep, and keeps the play view as it was last drawn.
"use strict";

const MOST_KEPT_VIEWS = 8;

const viewKey = (page) => `view ${player} ${page}`;
const drawnAt = (html) => Number(html.match(/data-drawn-at="(\d+)"/)?.[1]);

// The service worker's copy of a play view is as old as its last load. This one has every change since.
function keepLatestView(page, html) {
  if (!window.caches || !readStored(`character ${player} ${page}`)) return;
  writeStored(viewKey(page), { html });
  const keys = storageKeys("view ");
  if (keys.length <= MOST_KEPT_VIEWS) return;
  const oldest = keys.map((key) => [key, readStored(key).at]).sort((a, b) => a[1] - b[1])[0][0];
  dropStored(oldest);
  tellWorker({ renew: [oldest.split(" ")[2]] });
}

async function tellWorker(message) {
  (await navigator.serviceWorker?.ready)?.active.postMessage(message);
}

function keepPages(list) {
  const [play, sheet] = [...list.querySelectorAll("[data-changes]")].map((link) => link.pathname);
  const isControlled = Boolean(navigator.serviceWorker.controller);
  let sheetIsStale = false;
  writeStored(`character ${player} ${play}`, { name: list.dataset.name, play, sheet });
  navigator.serviceWorker.register(document.body.dataset.worker).catch(() => {}); // A private window may refuse.
  tellWorker({
    keep: [...list.querySelectorAll("a")].map((link) => link.href),
    renew: [play, sheet].filter((page) => page !== location.pathname || !isControlled),
  });
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (!drawnAt(ctx.text)) return;
    keepLatestView(play, ctx.text);
    sheetIsStale = true;
  });
  document.addEventListener("visibilitychange", () => {
    if (sheetIsStale && document.hidden) navigator.serviceWorker.controller?.postMessage({ renew: [sheet] });
    sheetIsStale &&= !document.hidden;
  });
}

function showLatestView() {
  const html = readStored(viewKey(location.pathname))?.html;
  if (html && drawnAt(html) > liveRegion()?.dataset.drawnAt) redraw(html);
}

function listKeptCharacters(section) {
  const link = (textContent, href) => Object.assign(document.createElement("a"), { textContent, href });
  for (const { name, play, sheet } of storageKeys("character ").map(readStored)) {
    const row = document.createElement("li");
    row.append(link(name, play), " · ", link("Sheet", sheet));
    section.querySelector("ul").append(row);
    section.hidden = false;
  }
}

document.addEventListener("DOMContentLoaded", () => {
  const [list, section] = [document.getElementById("keep"), document.getElementById("kept-characters")];
  if (list && navigator.serviceWorker) keepPages(list);
  if (list) showLatestView();
  if (section) listKeptCharacters(section);
  // The worker marks its copies so.
  if (document.querySelector("meta[name=kept-copy]")) {
    connection.set("down");
    refresh();
  }
});

document.addEventListener("connection", () => connection.state === "signed out" && forgetCopies());
