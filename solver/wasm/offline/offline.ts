// The site's service worker: it keeps one whole version, and answers from that.

/** The build puts this before the script. Its paths start at the site's root. */
declare const VERSION: {
  /** Holds the scripts, and is named after a hash of the whole site. */
  folder: string;
  /** Each of them names the folder. */
  pages: string[];
  /** With their hashes. Without one of these, the version is not kept. The book's first piece counts once a book is in use. */
  files: Record<string, string>;
  /** The rest of the book and Crab's table, which a page fetches and checks. */
  later: string[];
};

const worker = self as unknown as ServiceWorkerGlobalScope;
const root = new URL("./", worker.location.href).href;
const folder = root + VERSION.folder;
const NAME = `fourfold ${folder}`;

async function fetched(path: string, integrity?: string): Promise<Response> {
  const response = await fetch(root + path, { integrity, cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: the host answered ${response.status}`);
  return response;
}

const isOurs = (name: string) => name.replace(/[^/]+\/$/, "") === `fourfold ${root}`;
const isOfBook = (url: string) => url.startsWith(`${root}book-`);

/** Whether a page of any version has fetched a book. Those of other rules do not. */
async function isBookInUse(): Promise<boolean> {
  const kept = (await caches.keys()).filter(isOurs).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(kept)).flat().some(({ url }) => isOfBook(url));
}

async function keepVersion(): Promise<void> {
  const [cache, wantsBook] = await Promise.all([caches.open(NAME), isBookInUse()]);
  const pages = VERSION.pages.map(async (path) => {
    const page = await (await fetched(path)).text();
    // A host may add to a page, so a hash would not do.
    if (!page.includes(VERSION.folder)) throw new Error(`/${path} is of another version`);
    // As a new response, because a browser refuses to show one that came by a redirect.
    await cache.put(root + path, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  });
  // A file's address changes whenever it does, so any copy will do.
  const files = [...Object.keys(VERSION.files), ...VERSION.later].map(async (path) => {
    if ((!wantsBook && isOfBook(root + path)) || (await cache.match(root + path))) return;
    const integrity: string | undefined = VERSION.files[path];
    const file = (await caches.match(root + path)) ?? (integrity && (await fetched(path, integrity)));
    if (file) await cache.put(root + path, file);
  });
  await Promise.all([...pages, ...files]);
  await worker.skipWaiting();
}

async function dropOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) if (isOurs(name) && name !== NAME) await caches.delete(name);
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(folder);
}

async function answer(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const path = origin + pathname.replace(/index\.html$/, "");
  const address = VERSION.pages.some((page) => root + page === `${path}/`) ? `${path}/` : path;
  return (await caches.match(address, { cacheName: NAME, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { method, url, destination, cache } = event.request;
  // That is how a page asks again for a file that it found damaged.
  const wantsFreshCopy = destination === "" && cache === "reload";
  if (method === "GET" && url.startsWith(root) && !wantsFreshCopy) event.respondWith(answer(event.request));
});
