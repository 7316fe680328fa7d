/** The exported game's service worker: keeps one release whole, and serves it without a network. */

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

async function keep(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "reload" })));
  await worker.skipWaiting();
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/** Every release's files bear one date, so a host asked whether they changed may say no. */
async function lookForNewer(): Promise<void> {
  try {
    await (await fetch(location.href, { cache: "reload" })).blob();
    await worker.registration.update();
  } catch {
    // Offline: the kept release plays.
  }
}

async function answer(request: Request): Promise<Response> {
  const isFolder = request.url.split(/[?#]/)[0] === worker.registration.scope;
  const kept = await caches.match(isFolder ? "index.html" : request, {
    cacheName,
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and a page may not open from such an answer.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(lookForNewer());
});

export {};
