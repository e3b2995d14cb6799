// The play view's counters and notes. They change at once, and reach the server through the outbox.
// A button's `data-moves` says which counts it moves, and by how much. The server alone works out what follows.
"use strict";

const TYPING_PAUSE_MS = 800;

const characterName = () => document.title.split(" · ").slice(0, -1).join(" · ");

// Each count as the server last drew it, with the waiting taps added. A tap that its first count has no room for does nothing.
function currentCounts() {
  const counts = new Map();
  for (const { value, dataset } of document.querySelectorAll("[data-count]")) {
    counts.set(dataset.count, { value: Number(value), least: Number(dataset.least ?? 0), most: Number(dataset.most ?? Infinity) });
  }
  const within = ({ value, least, most }, by) => Math.min(Math.max(value + by, Math.min(least, value)), most);
  for (const tap of outbox.waitingHere()) {
    const moves = Object.entries(tap.moves ?? {}).filter(([name]) => counts.has(name)).map(([name, by]) => [counts.get(name), by]);
    if (tap.isCounter && moves.length && within(...moves[0]) !== moves[0][0].value + moves[0][1]) continue;
    for (const [count, by] of moves) Object.assign(count, { value: within(count, by), isMoved: true });
  }
  return counts;
}

function showCount(element, { value, isMoved }) {
  const { dataset } = element;
  if (!isMoved && !("serverText" in dataset)) return;
  dataset.serverText ??= element.textContent;
  const figures = Math.abs(value).toLocaleString("en", { useGrouping: Boolean(dataset.unit) });
  element.textContent = isMoved ? `${value < 0 ? "−" : ""}${dataset.unit ?? ""}${figures}` : dataset.serverText;
  const button = element.closest("button");
  if (button) button.ariaLabel = button.ariaLabel.replace(/\S+(, waiting)?$/, element.textContent + (isMoved ? ", waiting" : ""));
  if (!isMoved) delete dataset.serverText;
}

function showWaitingTaps() {
  const counts = currentCounts();
  for (const each of document.querySelectorAll("[data-count], [data-shows]")) showCount(each, counts.get(each.dataset.count ?? each.dataset.shows));
  const [wounds, fatigue] = ["wounds", "fatigue"].map((name) => counts.get(name).value);
  [...document.querySelectorAll(".track i")].reverse().forEach((hex, lost) => {
    hex.className = lost < wounds ? "wound" : lost < wounds + fatigue ? "tired" : "";
  });
  const notes = document.getElementById("play-notes");
  if (notes && notes !== document.activeElement) {
    notes.value = outbox.waitingHere().findLast((tap) => "was" in tap.fields)?.text ?? notes.defaultValue;
  }
}

for (const name of ["outbox", "htmx:after:swap", "focusout"]) document.addEventListener(name, showWaitingTaps);

window.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button?.dataset.moves) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const moves = Object.fromEntries(button.dataset.moves.split(" ").map((move) => move.split("=")).map(([name, by]) => [name, Number(by)]));
  outbox.add({ who: characterName(), label: button.getAttribute("aria-label"), fields: { do: button.value }, moves, isCounter: true });
  outbox.send();
}, true);

// With the notes goes the text that they replace, so that the server can keep what another device wrote meanwhile.
let notesBefore = null;
let typingPause = null;

document.addEventListener("beforeinput", ({ target }) => target.id === "play-notes" && (notesBefore = target.value));

document.addEventListener("input", ({ target }) => {
  if (target.id !== "play-notes") return;
  const [text, last] = [target.value, outbox.waiting().at(-1)];
  const url = target.dataset.sendsTo;
  if (last?.url === url && !last.wasTried) outbox.put({ ...last, text, fields: { ...last.fields, notes: text } });
  else outbox.add({ who: characterName(), label: "Notes", url, text, fields: { notes: text, was: notesBefore ?? target.defaultValue } });
  notesBefore = text;
  clearTimeout(typingPause);
  typingPause = setTimeout(() => outbox.send(), TYPING_PAUSE_MS);
});
