// Fills an empty page of the static site with what the app makes of its address.

import type { Reply } from "../messages.js";
import { inApp, learnHost, onSite, relinked } from "./addresses.js";
import { doWithout, lackOf, loader, never, prepareFor } from "./tables.js";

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

let isOutdated = false;

async function ask(link: string, signal: AbortSignal, body?: string): Promise<Reply> {
  await prepareFor(link);
  const reply = await (await loader.runner).ask(link, signal, body);
  // A pasted link may lead from other rules to those of the book.
  return (await prepareFor(reply.url)) ? ask(reply.url, signal, body) : reply;
}

function alertOf(text: string, id: string): HTMLElement {
  const message = Object.assign(document.createElement("p"), { id, className: "alert", textContent: text });
  message.setAttribute("role", "alert");
  return message;
}

async function makePage(address: string, signal: AbortSignal, body?: string) {
  const { url, status, text } = await ask(inApp(address), signal, body);
  const [page, lack] = [relinked(text), lackOf(url)];
  if (lack) page.getElementById("notes")?.append(alertOf(lack, "lack"));
  return { url: onSite(url), status, text, page };
}

window.fetchPage = async (address, { signal = never, body }) => {
  // A page with nothing to swap in makes the script load the address whole, and so in the new version.
  if (isOutdated && body === undefined) return { url: address, status: 200, text: () => Promise.resolve("") };
  const { url, status, text, page } = await makePage(address, signal, body);
  const content = inApp(address).startsWith("/api/") ? text : page.documentElement.outerHTML;
  return { url, status, text: () => Promise.resolve(content) };
};

async function show(): Promise<void> {
  await Promise.all([prepareFor(inApp(location.href)), Promise.race([learnHost().catch(doWithout), loader.runner])]);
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
  document.documentElement.removeAttribute("aria-busy");
  document.getElementById("slow")?.remove();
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
  const text = `Fourfold could not start: ${(error as Error).message}. Reload the page to try again.`;
  for (const outdated of document.querySelectorAll("#slow, .starting")) outdated.remove();
  document.querySelector("main")!.prepend(alertOf(text, "failure"));
  document.documentElement.removeAttribute("aria-busy");
}
// Also after a failure, which a newer version may mend.
keepForOffline();
