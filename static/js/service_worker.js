// Opens a player's kept pages when the server cannot be reached. The script that loads this one defines RELEASE.
"use strict";

const FILES = `files ${RELEASE.name}`;
const PAGES = `pages ${RELEASE.name}`;
const MOST_PAGES = 150;
const PATIENCE_MS = 4000;

// A page that now leads elsewhere, or nowhere, is no longer this player's to keep.
async function store(cache, url, response) {
  if (response.ok && !response.redirected) await cache.put(url, response);
  else if (response.status < 500) await cache.delete(url);
}

const renew = async (cache, url) => store(cache, url, await fetch(url));

// If any of this fails, the last release stays, whole, and the browser tries again later.
async function install() {
  await (await caches.open(FILES)).addAll([RELEASE.offlinePage, ...RELEASE.files]);
  const pages = await caches.open(PAGES);
  for (const name of await caches.keys()) {
    if (name === PAGES || !name.startsWith("pages ")) continue;
    for (const { url } of await (await caches.open(name)).keys()) await renew(pages, url);
  }
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (![FILES, PAGES].includes(name)) await caches.delete(name);
  await self.clients.claim();
}

async function keep({ keep: wanted = [], renew: stale = [] }) {
  const cache = await caches.open(PAGES);
  for (const url of stale) await renew(cache, url);
  for (const url of wanted) if (!(await cache.match(url))) await renew(cache, url);
  for (const oldest of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(oldest);
}

async function marked(copy) {
  const html = (await copy.text()).replace("<head>", '<head><meta name="kept-copy" content="yes">');
  const headers = ["Content-Type", "Content-Security-Policy", "X-Frame-Options"].map((name) => [name, copy.headers.get(name)]);
  return new Response(html, { headers });
}

async function openPage(event) {
  const { url } = event.request;
  const fetched = fetch(event.request);
  const cache = await caches.open(PAGES);
  const copy = await cache.match(url);
  if (!copy) return fetched.catch(async () => (await caches.match(RELEASE.offlinePage)) ?? Response.error());
  event.waitUntil(fetched.then((response) => store(cache, url, response.clone()), () => {}));
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched, tooSlow]).catch(() => null);
  return response?.status < 500 ? response : marked(copy);
}

// There are too many to fetch beforehand, so each is kept when it is first shown.
async function openIcon(request) {
  const cache = await caches.open(FILES);
  if (!(await cache.match(request))) await cache.add(request);
  return cache.match(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(keep(event.data).catch(() => {}))); // The next visit asks again.

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(event));
  else if (new URL(request.url).pathname.startsWith(RELEASE.icons)) event.respondWith(openIcon(request));
  else if (RELEASE.files.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request).then((copy) => copy ?? fetch(request)));
  }
});
