// Serves the page from a cache, which holds one whole version of it.

declare const self: ServiceWorkerGlobalScope;
/** `seal.sh` gives each file's hash, so any change makes this a new service worker. */
declare const FILES: Record<string, string>;

/** Other sites on the same host have their own caches. */
const PREFIX = `${self.registration.scope} `;
const CACHE = PREFIX + Object.values(FILES).join(" ");

/** Some hosts redirect the one address to the other. */
const plain = (url: string): string => url.replace(/index\.html$/, "");

/** It fails unless every file arrives with its hash, and then the last version stays. */
async function install(): Promise<void> {
  const requests = Object.entries(FILES).map(
    ([name, integrity]) => new Request(plain(`./${name}`), { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  // An open page has all of its own version in memory, so there is no need to wait for it.
  await self.skipWaiting();
}

async function dropOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function serve(request: Request): Promise<Response> {
  const address = plain(request.url.replace(/[?#].*/, ""));
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(dropOtherVersions());
self.onfetch = (event) => event.respondWith(serve(event.request));

export {};
