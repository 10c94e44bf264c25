// Polish only: every page works without this file. It adds keys, and follows a game's links without
// loading the whole page, so that the scroll position and the keyboard's place survive a move.

const main = document.querySelector("main");
/** The request or the pause under way. A newer one cancels it. */
let pending = new AbortController();
let shownAddress = location.pathname + location.search;

/** The keys that were pressed while a move was on its way, to be played in order. */
let typedAhead = [];
/** Whether the board is about to change by a move. Hints that are on their way do not count. */
let isMoving = false;
const offline = document.getElementById("offline");

function cancelPending() {
  pending.abort();
  pending = new AbortController();
  return pending.signal;
}

function isBusy() {
  return isMoving || Boolean(main.dataset.thinking);
}

/** Shows `url`. `record` is the method of `history` that takes note of it. */
async function load(url, record) {
  const signal = cancelPending();
  main.ariaBusy = "true";
  let response, text;
  try {
    // The static site has its pages made in a worker.
    response = await (window.fetchPage ?? fetch)(url, { signal });
    text = await response.text();
    // A proxy answers so for a server that is down. Ours has a page for being busy.
    if (response.status > 500 && !text.includes("data-swap")) throw new Error(response.statusText);
  } catch {
    if (!signal.aborted) offerRetry(() => load(url, record));
    return;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const parts = [...document.querySelectorAll("[data-swap]")].map((old) => [old, page.getElementById(old.id)]);
  if (parts.some(([, part]) => !part)) return location[record === "pushState" ? "assign" : "replace"](url);
  // Without `wait`, a reload or a shared link shows the board before it searches.
  const address = response.url.replace(/&wait=1$/, "");
  // Going back to a board on which the computer has yet to move would make it choose again.
  history[address === location.href || main.dataset.thinking ? "replaceState" : record](null, "", address);
  shownAddress = location.pathname + location.search;
  [isMoving, offline.hidden, main.ariaBusy] = [false, true, null];
  show(page, parts);
  document.getElementById(new URL(url, location.href).hash.slice(1))?.scrollIntoView({ block: "nearest" });
  followNext();
  playTypedAhead();
}

/** The board stays as it is, and can be played on. */
function offerRetry(retry) {
  [isMoving, offline.hidden, main.ariaBusy] = [false, false, null];
  document.getElementById("retry").onclick = retry;
}

/** Goes where the visitor asks to. */
function go(url, record = "pushState") {
  isMoving = true;
  load(url, record);
}

function show(page, parts) {
  const before = parseInt(main.dataset.at);
  const { at = "", next = "", delay = "", thinking = "" } = page.querySelector("main").dataset;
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

  Object.assign(main.dataset, { at, next, delay, thinking });
  document.title = page.title;
  if (chosenCrab && Number(at) === before) document.getElementById(chosenCrab.id)?.click();
  if (!focused.isConnected) {
    const same = document.getElementById(focused.id);
    (same?.checkVisibility?.() ? same : document.getElementById("beach"))?.focus({ preventScroll: true });
  }
  const news = [...main.querySelectorAll("[data-announce]")].map((part) => part.innerText);
  document.getElementById("announcer").textContent = news.join(" ").trim();
  main.dispatchEvent(new Event("shown"));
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
  // A crab that cannot move is still the one that was meant.
  if (event.target.closest("span.piece")) forgetCrab();
  const link = event.target.closest("[data-swap] a[href]:not([data-whole])");
  const url = link && new URL(link.getAttribute("href"), location.href);
  if (url?.pathname !== location.pathname || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  // The second half of a double click is no second move.
  if (link.matches(".column, .target") && (event.detail > 1 || isMoving)) return;
  if (event.isTrusted) typedAhead = [];
  go(url.href, link.matches(".if-stuck") ? "replaceState" : "pushState");
});

main.addEventListener("change", ({ target }) => {
  if (!target.closest("#choices")) return;
  const fields = new URLSearchParams(new FormData(target.form));
  fields.delete("new_size");
  fields.delete("new_connect");
  typedAhead = [];
  go(`${target.form.action}?${fields}`);
});

/** The boxed game has one length of line, so while it is chosen that list shows it and rests. */
function matchLength() {
  const [boards, lengths] = main.querySelectorAll(".rules select");
  if (!boards) return;
  const only = boards.selectedOptions[0].dataset.length;
  if (only) lengths.value = only;
  lengths.disabled = Boolean(only);
}

// Before the editor's script sends its form.
main.addEventListener("change", matchLength, { capture: true });
matchLength();

function forgetCrab() {
  for (const crab of main.querySelectorAll("[name=crab]")) crab.checked = false;
}

function controlFor(key) {
  const controls = [...main.querySelectorAll("[data-key]")];
  return controls.find((each) => each.dataset.key.toLowerCase() === key && each.offsetParent);
}

function playTypedAhead() {
  while (typedAhead.length && !isBusy()) {
    const key = typedAhead.shift();
    if (/\d/.test(key)) forgetCrab();
    const control = controlFor(key);
    // After a key that does nothing, the rest would make another game.
    if (control) control.click();
    else typedAhead = [];
  }
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (hasModifier(event) || event.target.matches("textarea, select, [type=text]")) return;
  const isMove = /^[1-9jkludr]$/.test(key);
  if (event.repeat && !key.startsWith("arrow")) return;
  if (!isMove && !controlFor(key)) return;
  if (!main.querySelector("[data-swap] .table, .table[data-swap]")) return;
  event.preventDefault();
  if (!offline.hidden) typedAhead = [];
  // Undo and hints need not wait for the computer's move.
  if (!isMove && !isMoving && !typedAhead.length) return controlFor(key).click();
  if (!event.repeat) typedAhead.push(key);
  playTypedAhead();
});

addEventListener("popstate", () => {
  typedAhead = [];
  if (location.pathname + location.search !== shownAddress) go(location.href, "replaceState");
});
addEventListener("pagehide", cancelPending);
addEventListener("pageshow", () => {
  [isMoving, main.ariaBusy] = [false, null];
  followNext();
});
