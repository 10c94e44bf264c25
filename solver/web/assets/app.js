// Polish only: every page works without this file. It adds keys, and follows a game's links without
// loading the whole page, so that the scroll position and the keyboard's place survive a move.

const main = document.querySelector("main");
/** The request or the pause under way. A newer one cancels it. */
let pending = new AbortController();
let shownAddress = location.pathname + location.search;

function cancelPending() {
  pending.abort();
  pending = new AbortController();
  return pending.signal;
}

/** Shows `url`. `record` is the method of `history` that takes note of it. */
async function load(url, record) {
  const signal = cancelPending();
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...main.querySelectorAll("[data-swap]")].map((old) => [old, page.getElementById(old.id)]);
    if (parts.some(([, part]) => !part)) throw new Error("another kind of page");
    // Without `wait`, a reload or a shared link shows the board before it searches.
    const address = response.url.replace(/&wait=1$/, "");
    history[address === location.href ? "replaceState" : record](null, "", address);
    shownAddress = location.pathname + location.search;
    show(page, parts);
    followNext();
  } catch {
    if (!signal.aborted) location[record === "pushState" ? "assign" : "replace"](url);
  }
}

function show(page, parts) {
  const before = parseInt(main.dataset.at);
  const { at = "", next = "", delay = "" } = page.querySelector("main").dataset;
  const focused = document.activeElement;
  const chosenCrab = main.querySelector("[name=crab]:checked");
  const falling = main.getAnimations({ subtree: true }).filter((each) => each.effect.target.matches(".fresh"));

  // Only the pieces that were not there before arrive, one after the other.
  for (const piece of page.querySelectorAll("[data-ply]")) {
    const age = piece.dataset.ply - before;
    piece.classList.toggle("fresh", age > 0 && at - before <= 2);
    piece.classList.toggle("later", age === 2);
  }
  const progress = falling.map((each) => [each.effect.target.dataset.ply, each.currentTime]);
  for (const [old, part] of parts) old.replaceWith(part);
  // A piece that was still on its way carries on from where it was.
  for (const [ply, time] of progress) {
    const piece = main.querySelector(`[data-ply="${ply}"]`);
    piece?.classList.add("fresh");
    for (const animation of piece?.getAnimations() ?? []) animation.currentTime = time;
  }

  Object.assign(main.dataset, { at, next, delay });
  document.title = page.title;
  if (chosenCrab && Number(at) === before) document.getElementById(chosenCrab.id)?.click();
  if (!focused.isConnected) {
    const same = document.getElementById(focused.id);
    (same?.checkVisibility?.() ? same : document.getElementById("beach"))?.focus({ preventScroll: true });
  }
  const news = [...main.querySelectorAll("[data-announce]")].map((part) => part.innerText);
  document.getElementById("announcer").textContent = news.join(" ").trim();
}

/** A page that waits for a search names the address that runs it. */
function followNext() {
  const { next, delay } = main.dataset;
  const signal = pending.signal;
  if (next) setTimeout(() => signal.aborted || load(next, "replaceState"), delay * 1000);
}

function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

main.addEventListener("click", (event) => {
  const link = event.target.closest("[data-swap] a[href]:not([data-whole])");
  if (!link || link.pathname !== location.pathname || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  load(link.href, link.matches(".if-stuck") ? "replaceState" : "pushState");
});

document.addEventListener("keydown", (event) => {
  if (hasModifier(event) || event.repeat || event.target.matches("textarea, select")) return;
  const controls = [...main.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key === event.key.toLowerCase() && each.offsetParent);
  if (!control) return;
  event.preventDefault();
  control.click();
});

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shownAddress) load(location.href, "replaceState");
});
addEventListener("pagehide", cancelPending);
addEventListener("pageshow", followNext);
