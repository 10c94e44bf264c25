// Between the app's addresses, which start at `/`, and the site's, where each page is a folder under any path.

/** Stands for the front page where the host strips its slash, which puts it out of the service worker's reach. */
const FRONT_PAGE_COPY = "play";

const root = new URL("../../", import.meta.url);

const SLASH = `fourfold-slash ${root.href}`;
/** What ends the address of a page on this host. */
let slash = "/";

/** A host that strips the closing slash may drop the parameters with it, so links are to be as it wants them. */
export async function learnHost(): Promise<void> {
  try {
    slash = localStorage.getItem(SLASH) ?? slash;
    if (navigator.serviceWorker?.controller) return;
  } catch {
    // With no storage, the host is asked each time.
  }
  const { redirected, url } = await fetch(`${root.href}help/`, { method: "HEAD" });
  slash = redirected && !url.endsWith("/") ? "" : "/";
  localStorage.setItem(SLASH, slash);
}

export function inApp(address: string): string {
  const { pathname, search } = new URL(address, location.href);
  const path = pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "");
  return `/${path === FRONT_PAGE_COPY ? "" : path}${search}`;
}

export function isOfCrab(link: string): boolean {
  return /^\/(api\/)?crab\b/.test(link);
}

/** Whether a link of the app is of the game that the book is for. A form's choice counts before the game it leaves. */
export function usesBook(link: string): boolean {
  const query = new URLSearchParams(link.replace(/^[^?]*/, ""));
  const chosen = (name: string) => query.get(`new_${name}`) || query.get(name);
  const isStandard = /^\s*7\D+6\s*$/.test(chosen("size") || "7x6") && Number(chosen("connect") || 4) === 4;
  return isStandard && !isOfCrab(link) && !/^\/(help|edit)\b(?!.*play=)/.test(link);
}

export function onSite(link: string): string {
  const [, path, rest] = /^\/([^?#]*)(.*)$/s.exec(link)!;
  if (path.startsWith("assets/")) return new URL(`../${path}`, import.meta.url).href;
  if (path) return `${root.href}${path}${path.includes(".") ? "" : slash}${rest}`;
  return `${root.href}${slash || root.pathname === "/" ? "" : FRONT_PAGE_COPY}${rest}`;
}

/** A page of the app, with every link leading within the site. */
export function relinked(html: string): Document {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const name of ["href", "src", "action", "data-next"]) {
    for (const element of page.querySelectorAll(`[${name}^="/"]`)) {
      element.setAttribute(name, onSite(element.getAttribute(name)!));
    }
  }
  return page;
}
