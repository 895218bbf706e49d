// Keeps one whole release for offline use. An export writes this file as sw.js, after its constants:
// RELEASE, a hash of the release; FILES, each file's path and integrity hash; and LATER, the same
// for each part that is kept only once a page has asked for it.
//
// A new release takes over only once all its files are stored. Pages that are already open stay tied
// to the release that they started with; the next page to open gets the new one.
"use strict";

const SCOPE = registration.scope;
const PREFIX = `tapis-vert ${SCOPE} `; // Other sites, and other copies of this one, may share the origin.
const CACHE = PREFIX + RELEASE;
const KNOWN = Object.assign({}, FILES, ...Object.values(LATER));
const HASHED = /^(code\/|runtime-)/;
const LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LIVE = `${PREFIX}live`; // Holds no files: the pages tied to it are served by the network.

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const tieKey = (client) => `${SCOPE}?page=${client}`;
const recentTies = new Map(); // A worker is stopped when idle, so ties are also kept in the caches.

async function tie(client, cacheName) {
  recentTies.set(client, cacheName);
  await (await caches.open(cacheName)).put(tieKey(client), new Response());
}

async function tiedTo(client) {
  if (recentTies.has(client)) return recentTies.get(client);
  for (const cacheName of await ourCaches()) {
    if (await caches.match(tieKey(client), { cacheName })) return cacheName;
  }
}

async function integrityOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

async function store(cache, path) {
  const [url, integrity] = [SCOPE + path, KNOWN[path]];
  // A file that an earlier release already has is copied, not downloaded.
  for (const cacheName of await ourCaches()) {
    const known = await caches.match(url, { cacheName, ignoreVary: true });
    if (known && (await integrityOf(known.clone())) === integrity) return cache.put(url, known);
  }
  const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  // Some hosts redirect page.html to page, and a navigation refuses a redirected response.
  return cache.put(url, response.redirected ? new Response(response.body, response) : response);
}

// The part that is asked for, and those that an earlier release kept. Its page comes last, or a
// mark if it has none: with that, all is there.
async function keepLater(asked) {
  const cache = await caches.open(CACHE);
  for (const [part, files] of Object.entries(LATER)) {
    const page = `${part}.html`;
    const holds = (where) => where.match(SCOPE + page, { ignoreVary: true });
    if (!(part === asked || (await holds(caches))) || (await holds(cache))) continue;
    const others = Object.keys(files).filter((path) => path !== page);
    await Promise.all(others.map((path) => store(cache, path)));
    await (page in files ? store(cache, page) : cache.put(SCOPE + page, new Response()));
  }
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map((path) => store(cache, path)));
  await keepLater();
  await skipWaiting();
}

// Deletes the ties of closed pages, then the older releases that no open page is tied to.
async function tidy(opening) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const open = [opening, ...pages.map((page) => page.id)].map(tieKey);
  const names = await ourCaches(); // Oldest first. A later one may be a release being installed.
  for (const name of names) {
    const cache = await caches.open(name);
    const ties = await cache.keys(SCOPE, { ignoreSearch: true });
    const closed = ties.filter((request) => !open.includes(request.url));
    if (names.indexOf(name) < names.indexOf(CACHE) && closed.length === ties.length) {
      await caches.delete(name);
    } else if (name !== CACHE || ties.length > 50) {
      await Promise.all(closed.map((request) => cache.delete(request)));
    }
  }
}

// On this computer, the same address may now serve a checkout, or `tapis serve`. Their files
// change at any moment, so stored copies are only for when the server is not running.
async function serverIsLive() {
  const answer = await fetch("sw.js", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status === 404) await registration.unregister();
  return answer?.status === 404 || answer?.headers.get("Cache-Control") === "no-store";
}

async function respond(event, path) {
  let cacheName;
  if (event.request.mode === "navigate") {
    cacheName = LOCAL && (await serverIsLive()) ? LIVE : CACHE;
    event.waitUntil(tie(event.resultingClientId, cacheName));
  } else if (!HASHED.test(path)) {
    cacheName = (await tiedTo(event.clientId)) ?? CACHE;
  }
  // A hashed name has one possible content, so any release may supply it.
  const stored = await caches.match(SCOPE + path, { cacheName, ignoreVary: true });
  return stored ?? fetch(event.request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
// One at a time: opening a cache that another tidying has just deleted would create it again.
addEventListener("message", (event) => {
  const work = () => tidy(event.source.id).then(() => keepLater(event.data.keep));
  event.waitUntil(navigator.locks.request(PREFIX, work));
});
addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  let path = url.slice(SCOPE.length).replace(/[?#].*/, "") || "index.html";
  if (Object.hasOwn(KNOWN, `${path}.html`)) path += ".html"; // Where some hosts redirect a page.
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  if (Object.hasOwn(KNOWN, path) || HASHED.test(path)) event.respondWith(respond(event, path));
});
