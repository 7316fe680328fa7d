/** The exported game's service worker: keeps one release whole, and serves it without a network. */

import { addressOf, fetchWhole, hasChanged, PAGE } from "./updates/release";

/** The writer of the zip puts this in front of the bundle. */
declare const RELEASE: { digest: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Games in other folders of the site have caches of their own.
const family = `levelsmith ${worker.registration.scope} `;
const cacheName = family + RELEASE.digest;

/** Only release 0.1.0 kept its pack at this address. The page reads it for the level last played. */
const FORMER_PACK = "levels.js";

/** During an upload this fails. The kept release then plays on, and the next visit tries again. */
async function keep(): Promise<void> {
  const copies = await Promise.all(RELEASE.files.map(download));
  const cache = await caches.open(cacheName);
  await Promise.all(copies.map(([address, copy]) => cache.put(address, copy)));
  const formerPack = await caches.match(FORMER_PACK);
  if (formerPack) await cache.put(FORMER_PACK, formerPack);
  await worker.skipWaiting();
}

async function download(file: string): Promise<[string, Response]> {
  const copy = await fetchWhole(file, RELEASE.digest);
  // An answer that is left unread holds one of the browser's few connections to the host.
  await copy.clone().blob();
  return [addressOf(file, RELEASE.digest), copy];
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/** An edit by hand makes no new release, so it is fetched into this one. */
async function takeEdits(): Promise<void> {
  await fetchWhole(PAGE, RELEASE.digest);
  const cache = await caches.open(cacheName);
  for (const file of RELEASE.files) {
    const address = addressOf(file, RELEASE.digest);
    const kept = await cache.match(address, { ignoreVary: true });
    if (!kept || (await hasChanged(address, kept))) await cache.put(...(await download(file)));
  }
}

async function answer(request: Request): Promise<Response> {
  const isFolder = request.url.split(/[?#]/)[0] === worker.registration.scope;
  const kept = await caches.match(isFolder ? PAGE : request, {
    cacheName,
    ignoreSearch: request.mode === "navigate",
    ignoreVary: true,
  });
  if (!kept) return fetch(request);
  // This is the page asking which release the host has. Offline, it learns of none but its own.
  if (request.cache === "no-store" && request.mode !== "navigate")
    return fetch(request).catch(() => kept);
  // Some hosts redirect index.html to its folder, and a page may not open from such an answer.
  const copy = new Response(kept.body, kept);
  // Otherwise a tab goes on using the copy in its memory after an edit.
  copy.headers.set("Cache-Control", "no-cache");
  return copy;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  // This fails offline, and when the host has another release. The kept files then stand.
  if (event.request.mode === "navigate") event.waitUntil(takeEdits().catch(() => {}));
});
