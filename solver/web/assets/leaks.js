// "My games": takes a chosen file, adds the games that `keep.js` has kept, and shows the list in place.

const KEY = "fourfold-games";
/** What was last sent, so that the list is still there after a drill. */
const DRAFT = "fourfold-games-form";
const part = (id) => document.getElementById(id);
const form = part("my-games");
let pending = new AbortController();

/** Storage that the browser refuses is as good as empty. */
function orNothing(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const kept = () => orNothing(() => localStorage.getItem(KEY));

function say(text, className) {
  part("leaks").replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className, role: "status" }));
}

async function send() {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const fields = new URLSearchParams(new FormData(form));
  orNothing(() => sessionStorage.setItem(DRAFT, fields));
  if (kept() && part("with-kept").checked) fields.set("kept", kept());
  if (!fields.get("games").trim() && !fields.has("kept")) return say("There are no games yet. Paste some, or play here.", "muted");
  say("Going through the games…", "muted");
  try {
    const response = await (window.fetchPage ?? fetch)(form.action, { method: "POST", body: String(fields), signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const list = page.getElementById("leaks");
    if (list) part("leaks").replaceWith(list);
    else say(page.querySelector("main .alert").textContent, "alert");
  } catch {
    if (!signal.aborted) say("The server cannot be reached. Try again.", "alert");
  }
}

async function sendAndShow() {
  const sending = send();
  part("leaks").scrollIntoView({ block: "nearest" });
  await sending;
  part("leaks").focus({ preventScroll: true });
  part("leaks").scrollIntoView();
}

function showKept() {
  const count = orNothing(() => JSON.parse(kept()).games.length);
  part("kept").hidden = !kept();
  part("kept").querySelector("span").textContent = `Count the ${count === 1 ? "game" : `${count ?? "unreadable"} games`} that you played here`;
}

/** As JSON Lines, which this page and `solver review` read. What cannot be read is saved as it is. */
function saveKept() {
  const row = ({ you, opponent, ...game }) => JSON.stringify({ ...game, first: opponent, second: opponent, [you]: "me" });
  const text = orNothing(() => `${JSON.parse(kept()).games.map(row).join("\n")}\n`) ?? kept();
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(new Blob([text])), download: "fourfold-games.jsonl" }).click();
}

function forgetKept() {
  if (!confirm("Forget the games that you played here?")) return;
  localStorage.removeItem(KEY);
  showKept();
  send();
}

function takeFile() {
  const [[file], reader] = [part("file").files, new FileReader()];
  // Unlike the file's own `text`, this heeds a byte-order mark.
  if (file) reader.readAsText(file);
  reader.onerror = () => say(`${file.name} cannot be read.`, "alert");
  reader.onload = () => {
    part("games").value = reader.result;
    sendAndShow();
  };
}

function restoreDraft() {
  for (const [name, value] of new URLSearchParams(orNothing(() => sessionStorage.getItem(DRAFT)) ?? "")) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = true;
    else field.value = value;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sendAndShow();
});
part("file").addEventListener("change", takeFile);
part("save-kept").addEventListener("click", saveKept);
part("forget-kept").addEventListener("click", forgetKept);
part("choosing").hidden = false;
showKept();
if (!part("games").value) restoreDraft();
if (kept() || part("games").value) send();
