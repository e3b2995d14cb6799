// Keeps the part of a page that is marked `data-live` up to date. A stream says when to fetch it; without one, it polls.
"use strict";

const POLL_MS = 3000;
const REFRESH_PATIENCE_MS = 20000;
const STREAM_READY_MS = 5000;
const STREAM_SILENCE_MS = 45000;
const STREAM_RETRY_MS = 60000;
const MOST_STREAMS = 3; // Of the six connections to a host that a browser has on plain HTTP.
const FINGER_SETTLES_MS = 300;
const FINGER_STAYS_MS = 4000;

const thisTab = nonce();
const liveRegion = () => document.querySelector("[data-live]");
// A player's page that is not live follows just what the GM shows.
const streamAddress = () => (liveRegion() ? location.pathname : document.querySelector("meta[name=shown]")?.content);
const mayBeShown = () => document.dispatchEvent(new Event("shown"));

// Drawing

const finger = { isDown: false, at: 0, on: null };
window.addEventListener("pointerdown", ({ target }) => Object.assign(finger, { isDown: true, at: Date.now(), on: target }), true);
for (const name of ["pointerup", "pointercancel"]) {
  window.addEventListener(name, () => Object.assign(finger, { isDown: false, at: Date.now() }), true);
}
const isTapping = () => Date.now() - finger.at < (finger.isDown ? FINGER_STAYS_MS : FINGER_SETTLES_MS);

// What must stay where it is on the screen, whatever grows above it.
function anchorOf(region) {
  const typedIn = document.activeElement?.closest("input, textarea");
  const tapped = Date.now() - finger.at < FINGER_STAYS_MS ? finger.on : null;
  return [typedIn, tapped].find((each) => each && region.contains(each) && !each.closest("dialog, [popover], .toast"));
}

// Explanations are numbered down the page, so after a redraw the open one is found again by its row and its title.
function explanationsLike(region, row, title) {
  const isLike = (each) => each.parentElement.closest("[id]").id === row && each.querySelector(".title").textContent === title;
  return [...region.querySelectorAll("[popover]")].filter(isLike);
}

function keepExplanationOpen(region) {
  const open = region.querySelector(".lines:popover-open");
  if (!open) return () => {};
  const [row, title] = [open.parentElement.closest("[id]").id, open.querySelector(".title").textContent];
  const place = explanationsLike(region, row, title).indexOf(open);
  return () => {
    const same = explanationsLike(region, row, title)[place];
    if (same?.matches(":popover-open")) return;
    region.querySelector(":popover-open")?.hidePopover();
    same?.previousElementSibling.click();
  };
}

// An open dialog is left alone, and so is the toast, unless the answer is to this page's own tap.
let leftAlone = null;
htmx.registerExtension("live", { htmx_before_morph_node: (node) => !(leftAlone && node.matches(leftAlone)) });

async function redraw(text, { withToast = false } = {}) {
  const region = liveRegion();
  const anchor = anchorOf(region);
  const top = anchor?.getBoundingClientRect().top;
  const reopen = keepExplanationOpen(region);
  leftAlone = withToast ? "#dialogs" : "#dialogs, #status";
  // When only a fight has moved on, the answer is only its card.
  const next = text.match(/<section [^>]*id="([^"]+)" data-live-next="([^"]+)"/);
  if (next) region.dataset.live = next[2];
  await htmx.swap({ text, target: next ? document.getElementById(next[1]) : region, sourceElement: region, swap: "outerMorph settle:0", request: { method: "GET" } });
  leftAlone = null;
  reopen();
  if (anchor?.isConnected) holdAt(anchor, top);
}

// Near its top or its foot the page cannot scroll far enough, so it is padded until the finger has gone.
let paddingTimer = null;

function holdAt(anchor, top) {
  const drift = () => anchor.getBoundingClientRect().top - top;
  const { style } = document.documentElement;
  window.scrollBy(0, drift());
  if (Math.abs(drift()) < 1) return;
  const side = drift() < 0 ? "paddingTop" : "paddingBottom";
  style[side] = `${(parseFloat(style[side]) || 0) + Math.abs(drift())}px`;
  window.scrollBy(0, drift());
  clearInterval(paddingTimer);
  paddingTimer = setInterval(() => {
    if (anchorOf(liveRegion())) return;
    clearInterval(paddingTimer);
    style.paddingTop = style.paddingBottom = "";
  }, FINGER_SETTLES_MS);
}

// Fetching. Only one answer at a time may draw the page, or an older one could land on top of a newer.

const requestsUnderWay = new Set();
let requestsBegun = 0;
let isRefreshDue = false;
let isRefreshing = false;

function noteRequest(request) {
  requestsUnderWay.add(request);
  requestsBegun += 1;
}

function noteAnswer(request) {
  requestsUnderWay.delete(request);
  if (isRefreshDue) refresh();
}

// An open dialog's chance was worked out from the sheet as it was.
function previewAgain() {
  document.querySelector("dialog [hx-vals*=preview]")?.dispatchEvent(new Event("input"));
}

async function refresh() {
  isRefreshDue = true;
  // The answer to a waiting tap will be the page. One fetched now might count that tap twice.
  if (isRefreshing || requestsUnderWay.size || outbox.isWaitingHere() || !liveRegion()) return;
  [isRefreshDue, isRefreshing] = [false, true];
  const begun = requestsBegun;
  const answer = await connection.ask(liveRegion().dataset.live, REFRESH_PATIENCE_MS);
  // The viewer's role has changed, or the seat, the link or the character has gone. Only the whole page can show that.
  if ([205, 403, 404].includes(answer?.status)) return location.reload();
  while (answer?.status === 200 && isTapping()) await new Promise((resolve) => setTimeout(resolve, 50));
  if (begun !== requestsBegun) isRefreshDue = true;
  else if (answer?.status === 200) await redraw(answer.text).then(previewAgain);
  isRefreshing = false;
  if (isRefreshDue) refresh();
}

// The stream says nothing of a tap that names its page, since the answer to the tap redraws it.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST" && liveRegion()?.contains(ctx.sourceElement)) ctx.request.headers["X-Screen"] = thisTab;
});
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => noteRequest(ctx));
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.request.headers["X-Screen"] && ![200, 422].includes(ctx.response?.status)) isRefreshDue = true;
  noteAnswer(ctx);
});
document.addEventListener("rolled", () => stream.isReady || refresh());

// The stream

const stream = { source: null, isReady: false, deadline: 0, retryAt: 0 };
const otherTabs = new BroadcastChannel("streams");
const newerStreams = new Set(); // The tabs that opened one last keep theirs.

function openStream() {
  const source = new EventSource(`${streamAddress()}?screen=${thisTab}`);
  Object.assign(stream, { source, deadline: Date.now() + STREAM_READY_MS });
  newerStreams.clear();
  otherTabs.postMessage({ tab: thisTab, isOpen: true });
  source.onmessage = ({ data }) => {
    Object.assign(stream, { isReady: true, deadline: Date.now() + STREAM_SILENCE_MS });
    if (data !== "quiet") refresh();
    if (data === "shown" || data === "ready") mayBeShown();
  };
  source.onerror = () => {
    const hadWorked = stream.isReady;
    closeStream(hadWorked ? 0 : STREAM_RETRY_MS);
    if (hadWorked) refresh(); // This finds out why it ended.
  };
}

function closeStream(retryInMs = 0) {
  if (stream.source) otherTabs.postMessage({ tab: thisTab, isOpen: false });
  stream.source?.close();
  Object.assign(stream, { source: null, isReady: false, retryAt: Date.now() + retryInMs });
}

function follow() {
  if (document.hidden || !streamAddress()) return closeStream();
  // A proxy that holds a stream back never lets it begin. One that has gone silent is dead.
  if (stream.source && Date.now() > stream.deadline) closeStream(stream.isReady ? 0 : STREAM_RETRY_MS);
  const mayOpen = connection.state === "up" && Date.now() >= stream.retryAt && newerStreams.size < MOST_STREAMS;
  if (!stream.source && mayOpen) openStream();
}

function poll() {
  if (!streamAddress()) return;
  if (!document.hidden && (!stream.isReady || connection.state !== "up")) refresh();
  if (!document.hidden && !stream.isReady) mayBeShown();
  follow();
}

function catchUp() {
  closeStream();
  newerStreams.clear();
  poll();
}

if (streamAddress()) {
  otherTabs.onmessage = ({ data: { tab, isOpen } }) => {
    if (isOpen) newerStreams.add(tab);
    else newerStreams.delete(tab);
    if (newerStreams.size >= MOST_STREAMS) closeStream();
  };
  setInterval(poll, POLL_MS);
  document.addEventListener("connection", () => {
    closeStream();
    follow();
  });
  document.addEventListener("DOMContentLoaded", follow);
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  window.addEventListener("pagehide", () => closeStream());
}
