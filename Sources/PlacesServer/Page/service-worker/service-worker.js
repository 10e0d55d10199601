// Stores all of a site, and answers the page from that store. `SITE` is written before this text.
//
// Each version has a cache of its own, and takes over only when it has every file. So an update that is interrupted
// leaves the old version whole, and the next try goes on where it stopped.

/** @typedef {[path: string, checksum: string, byteCount: number]} ListedFile */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_PREFIX = `placesdb ${scope} `;
const CACHE_NAME = CACHE_PREFIX + SITE.list;
const PARALLEL_COUNT = 6;

/** @type {Promise<void> | null} */
let storing = null;

worker.addEventListener("install", (event) => {
  const isUpdate = worker.registration.active !== null;
  // A first version is ready only once it answers the page.
  event.waitUntil(store(isUpdate).then(async () => isUpdate && report({ stage: "ready", fraction: 1, isUpdate })));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(worker.skipWaiting());
  // Another program of the same host may have emptied the caches.
  else event.waitUntil(store(false).then(() => report({ stage: "ready", fraction: 1, isUpdate: false })));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(scope) || request.method !== "GET") return;
  if (path === "" || path === "index.html") event.respondWith(page(request));
  else if (path.startsWith(SITE.list.split("/")[0])) event.respondWith(file(path, request));
});

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const stored = await caches.match(SITE.page, { cacheName: CACHE_NAME });
  if (!stored) return fetch(request);
  return new Response(stored.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * @param {string} path
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(path, request) {
  return (await caches.match(path, { cacheName: CACHE_NAME })) ?? fetch(request);
}

/** Caches are listed in the order of their making, and a later one is of a version that is on its way. */
async function takeOver() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE_NAME))).map((name) => caches.delete(name)));
  await worker.clients.claim();
  await report({ stage: "ready", fraction: 1, isUpdate: false });
}

/**
 * @param {boolean} isUpdate
 * @returns {Promise<void>}
 */
function store(isUpdate) {
  storing = storing ?? storeAll(isUpdate).finally(() => (storing = null));
  return storing;
}

/**
 * The list of files is stored last, and so says that all are there.
 * @param {boolean} isUpdate
 */
async function storeAll(isUpdate) {
  try {
    const cache = await caches.open(CACHE_NAME);
    if (await cache.match(SITE.list)) return;
    const list = await download(SITE.list, SITE.list.replace(/^.*\/|\..*$/g, ""));
    /** @type {ListedFile[]} */
    const files = await list.clone().json();
    const total = files.reduce((sum, [, , byteCount]) => sum + byteCount, 0);
    let done = 0;
    let percent = -1;
    const takeTurns = async () => {
      for (let next = files.pop(); next; next = files.pop()) {
        const [path, checksum, byteCount] = next;
        const isStored = await cache.match(path);
        // A file's name follows from its contents, so an earlier version's is as good.
        if (!isStored) await cache.put(path, (await caches.match(path)) ?? (await download(path, checksum)));
        done += byteCount;
        if (Math.floor((100 * done) / total) === percent) continue;
        percent = Math.floor((100 * done) / total);
        await report({ stage: "storing", fraction: done / total, isUpdate });
      }
    };
    const turns = Array.from({ length: PARALLEL_COUNT }, takeTurns);
    await Promise.allSettled(turns);
    await Promise.all(turns);
    await cache.put(SITE.list, list);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    await report({ stage: "failed", fraction: 0, isUpdate, isFull });
    throw error;
  }
}

/**
 * A host that is half updated, or a hotel's login page, may answer with anything.
 * @param {string} path
 * @param {string} checksum The first digits of its SHA-1.
 * @returns {Promise<Response>}
 */
async function download(path, checksum) {
  // The page has just fetched some of the files, but the browser's cache may also have kept a wrong answer.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(path, { cache });
    const bytes = await response.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", bytes));
    const digits = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream" };
    if (digits.startsWith(checksum)) return new Response(bytes, { headers });
  }
  throw new Error(`${path} is not as it was written`);
}

/** @param {Omit<StorageReport, "scope">} news */
async function report(news) {
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) {
    client.postMessage({ scope, ...news });
  }
}
