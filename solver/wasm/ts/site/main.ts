// Fills an empty page of the static site with what the app makes of its address.

import { PIECES } from "../files.js";
import { DEFAULT_MEMORY, Loader } from "../loader.js";
import type { Reply } from "../messages.js";
import { hasOtherRules, inApp, onSite, relinked } from "./addresses.js";
import { isKept, keeping } from "./store.js";

declare global {
  interface Window {
    /** What the app's script calls in the place of `fetch`. */
    fetchPage(address: string, options: PageRequest): Promise<Pick<Response, "url" | "status" | "text">>;
  }
}

/** With a `body` it is a POST. */
interface PageRequest {
  signal?: AbortSignal;
  body?: string;
}

/** As `solver serve` has it. */
const TIME_LIMIT_SECONDS = 10;
/** The first move has the line to itself for so many milliseconds. */
const HEAD_START = 2000;
/** A page of Connect Crab waits for its opening table for so many milliseconds. */
const TABLE_PATIENCE = 2000;

const loader = new Loader(keeping, { memory: DEFAULT_MEMORY, seconds: TIME_LIMIT_SECONDS });
const never = new AbortController().signal;
let isOutdated = false;
/** Begun by the first page that may need the book. */
let bookStart: Promise<void> | undefined;

async function ask(link: string, signal: AbortSignal, body?: string): Promise<Reply> {
  if (!hasOtherRules(link)) await (bookStart ??= startBook());
  const reply = await (await loader.runner).ask(link, signal, body);
  // A pasted link may lead from other rules to those of the book.
  return bookStart || hasOtherRules(reply.url) ? reply : ask(reply.url, signal, body);
}

async function makePage(address: string, signal: AbortSignal, body?: string) {
  if (/^\/(api\/)?crab\b/.test(inApp(address))) {
    await loader.loadCrab(never, AbortSignal.any([signal, AbortSignal.timeout(TABLE_PATIENCE)])).catch(doWithout);
  }
  const { url, status, text } = await ask(inApp(address), signal, body);
  return { url: onSite(url), status, text, page: relinked(text) };
}

window.fetchPage = async (address, { signal = never, body }) => {
  // A page with nothing to swap in makes the script load the address whole, and so in the new version.
  if (isOutdated && body === undefined) return { url: address, status: 200, text: () => Promise.resolve("") };
  const { url, status, text, page } = await makePage(address, signal, body);
  const content = inApp(address).startsWith("/api/") ? text : page.documentElement.outerHTML;
  return { url, status, text: () => Promise.resolve(content) };
};

/** What a book or a table lacks is searched, so the game goes on without it. */
function doWithout(error: Error): void {
  console.warn(error.message);
}

async function loadKeptBook(): Promise<void> {
  const kept = await Promise.all(PIECES.map(({ url }) => isKept(url)));
  await loader.loadBook(never, PIECES.filter((_, index) => kept[index])).catch(doWithout);
}

/** Waits for the first plies and for what the browser has kept. The rest follows. */
async function startBook(): Promise<void> {
  await Promise.all([loader.runner, loadKeptBook()]);
  const fetchBook = () => void loader.loadBook(never).catch(doWithout);
  setTimeout(fetchBook, HEAD_START);
  addEventListener("online", fetchBook);
}

async function show(): Promise<void> {
  const { url, page } = await makePage(location.href, never);
  // These are fetched late, when the address may be of another folder.
  for (const link of document.querySelectorAll<HTMLLinkElement>("[rel$=icon], [rel=manifest]")) {
    link.setAttribute("href", link.href);
  }
  history.replaceState(null, "", url + location.hash);
  document.title = page.title;
  document.body.replaceWith(page.body);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  for (const script of page.scripts) await import(script.src);
  // The app's script waits for this, to go on with a search.
  dispatchEvent(new Event("pageshow"));
  document.documentElement.ariaBusy = null;
}

function keepForOffline(): void {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const folder = new URL("../", import.meta.url).href;
  workers?.addEventListener("message", ({ data }) => (isOutdated = data !== folder));
  workers?.register(onSite("/offline.js")).catch(doWithout);
}

try {
  await show();
  // A page that is kept for the Back button should not keep its tables.
  addEventListener("pagehide", () => void loader.runner.then((runner) => runner.rest()));
} catch (error) {
  const message = document.querySelector("main p")!;
  [message.className, message.role, document.documentElement.ariaBusy] = ["alert", "alert", null];
  message.textContent = `Fourfold could not start: ${(error as Error).message}. Reload the page to try again.`;
}
// Also after a failure, which a newer version may mend.
keepForOffline();
