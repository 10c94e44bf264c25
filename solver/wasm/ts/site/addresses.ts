// Between the app's addresses, which start at `/`, and the site's, where each page is a folder under any path.

const root = new URL("../../", import.meta.url);

export function inApp(address: string): string {
  const { pathname, search } = new URL(address, location.href);
  return `/${pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "")}${search}`;
}

/** Whether a link of the app leads to rules that the book is not for. A form's choice counts before the game it leaves. */
export function hasOtherRules(link: string): boolean {
  const query = new URLSearchParams(link.replace(/^[^?]*/, ""));
  const back = query.get("back");
  if (back) return hasOtherRules(back);
  const chosen = (name: string) => query.get(`new_${name}`) || query.get(name);
  return !/^\s*7\D+6\s*$/.test(chosen("size") || "7x6") || Number(chosen("connect") || 4) !== 4;
}

export function onSite(link: string): string {
  const [, path, rest] = /^\/([^?#]*)(.*)$/s.exec(link)!;
  if (path.startsWith("assets/")) return new URL(`../${path}`, import.meta.url).href;
  return `${root.href}${path}${path && !path.includes(".") ? "/" : ""}${rest}`;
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
