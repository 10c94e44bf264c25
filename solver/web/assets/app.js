// Polish only: every page works without this file. It adds keys, and follows a game's links without
// loading the whole page, so that the scroll position and the keyboard's place survive a move.

const main = document.querySelector("main");
/** The request or the pause under way. A newer one cancels it. */
let pending = new AbortController();
let shownAddress = location.pathname + location.search;

/** The keys and taps that came while a move was on its way, to be played in order. Each finds its control. */
let typedAhead = [];
/** The column whose disc is on its way. */
let dropped;
/** Whether the board is about to change by a move. Hints that are on their way do not count. */
let isMoving = false;
const offline = document.getElementById("offline");
/** After so many milliseconds with no answer, the page says so. A search has its time limit, and may queue. */
const PATIENCE = 8000, SEARCH_PATIENCE = 30000;
/** The clicks of a mouse that follow within so many milliseconds are a double click. */
const DOUBLE_CLICK = 220;

function cancelPending() {
  pending.abort();
  pending = new AbortController();
  return pending.signal;
}

/** Shows `url`. `record` is the method of `history` that takes note of it. */
async function load(url, record) {
  const signal = cancelPending();
  main.ariaBusy = "true";
  const retry = () => load(url, record);
  const overdue = setTimeout(() => signal.aborted || offerRetry("There is no answer yet.", retry), url.includes("wait=1") ? SEARCH_PATIENCE : PATIENCE);
  let response, text;
  try {
    // The static site has its pages made in a worker.
    response = await (window.fetchPage ?? fetch)(url, { signal });
    text = await response.text();
    // A proxy answers so for a server that is down. Ours has a page for being busy.
    if (response.status > 500 && !text.includes("data-swap")) throw new Error(response.statusText);
  } catch {
    if (signal.aborted) return;
    // The board stays as it is, and can be played on.
    [isMoving, main.ariaBusy, dropped, typedAhead] = [false, null, undefined, []];
    tellWaiting();
    return offerRetry("The server cannot be reached.", retry);
  } finally {
    clearTimeout(overdue);
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const parts = [...document.querySelectorAll("[data-swap]")].map((old) => [old, page.getElementById(old.id)]);
  if (parts.some(([, part]) => !part)) return location[record === "pushState" ? "assign" : "replace"](url);
  // Without `wait`, a reload or a shared link shows the board before it searches.
  const address = response.url.replace(/&wait=1$/, "");
  // Going back to a board on which the computer has yet to move would make it choose again.
  history[address === location.href || main.dataset.thinking ? "replaceState" : record](null, "", address);
  shownAddress = location.pathname + location.search;
  [isMoving, offline.hidden, main.ariaBusy, dropped] = [false, true, null, undefined];
  show(page, parts);
  document.getElementById(new URL(url, location.href).hash.slice(1))?.scrollIntoView({ block: "nearest" });
  followNext();
  playTypedAhead();
}

function offerRetry(message, retry) {
  [offline.firstChild.textContent, offline.hidden] = [message, false];
  document.getElementById("retry").onclick = retry;
}

/** Tells the game's script the columns whose discs are still to come, as far as nothing else comes between. */
function tellWaiting() {
  const all = [...(isMoving ? [dropped] : []), ...typedAhead.map(({ column }) => column)];
  main.dispatchEvent(new CustomEvent("waiting", { detail: all.slice(0, [...all, undefined].indexOf(undefined)) }));
}

/** Goes where the visitor asks to. */
function go(url, record = "pushState") {
  isMoving = true;
  load(url, record);
}

function show(page, parts) {
  const before = parseInt(main.dataset.at);
  const landed = Math.max(before, ...[...main.querySelectorAll(".tapped[data-ply]")].map((disc) => disc.dataset.ply));
  const opened = [...main.querySelectorAll("[data-swap] details[id][open]")];
  const { at = "", next = "", delay = "", thinking = "" } = page.querySelector("main").dataset;
  const focused = document.activeElement;
  const chosenCrab = main.querySelector("[name=crab]:checked");
  const falling = main.getAnimations({ subtree: true }).filter((each) => each.effect.target.matches(".fresh"));

  // Only the pieces that were not there before arrive, one after the other.
  for (const piece of page.querySelectorAll("[data-ply]")) {
    const age = piece.dataset.ply - landed;
    piece.classList.toggle("fresh", age > 0 && at - before <= 2);
    piece.classList.toggle("later", age === 2 || (age === 1 && landed > before && falling.length > 0));
  }
  const progress = falling.map(({ effect: { target }, currentTime }) => [target.dataset.ply, target.matches(".later"), currentTime]);
  // A form that is as it was keeps what the visitor has chosen in it.
  for (const [old, part] of parts) if (!old.isEqualNode(part)) old.replaceWith(part);
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  Object.assign(main.dataset, { at, next, delay, thinking });
  tellWaiting();
  // A piece that was still on its way carries on from where it was.
  for (const [ply, isLater, time] of progress) {
    const piece = main.querySelector(`[data-ply="${ply}"]`);
    piece?.classList.add("fresh");
    piece?.classList.toggle("later", isLater);
    for (const animation of piece?.getAnimations() ?? []) animation.currentTime = time;
  }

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

let lastClick = {};

function isDoubleClick(event, id) {
  const [earlier] = [lastClick, (lastClick = { id, time: event.timeStamp })];
  return event.pointerType !== "touch" && event.detail > 1 && earlier.id === id && event.timeStamp - earlier.time < DOUBLE_CLICK;
}

/** Whether the script follows `link`, as it does those that stay on this page. */
function isSwapped(link) {
  return link.matches("[data-swap] a[href]:not([data-whole])") && new URL(link.getAttribute("href"), location.href).pathname === location.pathname;
}

main.addEventListener("click", (event) => {
  // A crab that cannot move is still the one that was meant.
  if (event.target.closest("span.piece")) forgetCrab();
  const link = event.target.closest("[data-swap] a");
  // A control that is off may be on by the time that its turn comes.
  if (!link || hasModifier(event) || event.shiftKey || !(isSwapped(link) || link.matches("[aria-disabled]"))) return;
  event.preventDefault();
  const isMove = link.matches(".column, .target");
  if (isMove && isDoubleClick(event, link.id)) return;
  enter({ find: () => (link.id ? document.getElementById(link.id) : link), isMove, column: link.matches(".column") ? link.id : undefined });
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
  return controls.find((each) => each.dataset.key.toLowerCase().split(" ").includes(key) && each.offsetParent);
}

function enter(entry) {
  typedAhead.push(entry);
  playTypedAhead();
}

function playTypedAhead() {
  // Undo and hints need not wait for the computer's move.
  while (typedAhead.length && !isMoving && !(typedAhead[0].isMove && main.dataset.thinking)) {
    const { find, column } = typedAhead.shift();
    const control = find();
    // After a key that does nothing, the rest would make another game.
    if (!control || control.matches("[aria-disabled]")) typedAhead = [];
    else if (control.isConnected && !isSwapped(control)) control.click();
    else {
      dropped = column;
      go(new URL(control.getAttribute("href"), location.href).href, control.matches(".if-stuck, .in-place") ? "replaceState" : "pushState");
    }
  }
  tellWaiting();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isArrow = key.startsWith("arrow");
  if (hasModifier(event) || event.target.matches("textarea, select, [type=text]")) return;
  const isMove = /^[1-9jkludr]$/.test(key);
  // Among crabs, and in a form, the arrows choose.
  if (isArrow ? event.target.matches("[type=radio]") : event.repeat) return;
  if (!isMove && !controlFor(key)) return;
  if (!main.querySelector("[data-swap] .table, .table[data-swap]")) return;
  event.preventDefault();
  if (event.repeat && isMoving) return;
  const find = () => {
    if (/\d/.test(key)) forgetCrab();
    return controlFor(key);
  };
  enter({ find, isMove, column: isMove ? main.querySelector(`.column[data-key="${key}"]`)?.id : undefined });
});

addEventListener("popstate", () => {
  [typedAhead, dropped] = [[], undefined];
  if (location.pathname + location.search !== shownAddress) go(location.href, "replaceState");
});
addEventListener("pagehide", () => {
  cancelPending();
  [isMoving, typedAhead] = [false, []];
  tellWaiting();
});
addEventListener("pageshow", () => {
  if (isMoving) return;
  main.ariaBusy = null;
  followNext();
});
