// The trainer's progress, which only this browser keeps. The API reads it, adds to it, and says what comes next.

const KEY = "fourfold-learn";
/** The drill that this tab has seen from its start. A link into the middle of one changes nobody's progress. */
const BEGUN = "fourfold-drill";
const part = (id) => document.getElementById(id);
/** One request at a time, so that each starts from the progress that the last one left. */
let queue = Promise.resolve();

class Refusal extends Error {}

/** Sends `progress` with the `results` of a drill, and returns the answer. */
async function ask(progress, results = {}) {
  const { course } = part("learning").dataset;
  const query = new URLSearchParams({ course, now: Math.floor(Date.now() / 1000), ...results });
  const request = { method: "POST", body: progress };
  const response = await (window.fetchPage ?? fetch)(`${part("standing").action}?${query}`, request);
  const answer = JSON.parse(await response.text());
  if (response.status !== 200) throw new (response.status === 400 ? Refusal : Error)(answer.error);
  return answer;
}

/** What the page that has just come says about the drill that was begun here. */
function results() {
  const { course, number, lesson, stage, missed } = part("learning").dataset;
  if (stage === "fresh") sessionStorage.setItem(BEGUN, course + number);
  if (sessionStorage.getItem(BEGUN) !== course + number) return {};
  if (stage === "passed" || stage === "showing" || missed === lesson) sessionStorage.removeItem(BEGUN);
  return missed ? { missed } : stage === "passed" ? { passed: lesson } : {};
}

function show(study) {
  const [standing, next, { stage }] = [part("standing"), part("next"), part("learning").dataset];
  standing.querySelector("progress").value = study.coverage;
  standing.querySelector("p").textContent = study.text.join(" ");
  [standing.hidden, part("unkept").hidden] = [false, true];
  for (const [index, link] of (part("lessons")?.querySelectorAll("a") ?? []).entries()) {
    link.className = study.due.includes(index + 1) ? "due" : study.known.includes(index + 1) ? "known" : "";
  }
  if (!next || stage === "showing") return;
  const query = study.lesson ? { lesson: study.lesson.moves || "-" } : { course: study.course };
  next.href = `?${new URLSearchParams(study.is_repeat ? { ...query, drill: "repeat" } : query)}`;
  next.textContent = !study.lesson ? "Done for today" : `${study.is_repeat ? "Repeat" : "Learn"} lesson ${study.lesson.number}`;
}

function warn(error) {
  const isUnreadable = error instanceof Refusal;
  const cause = isUnreadable ? `${error.message}. It is left as it is` : error.message;
  part("unkept").firstChild.textContent = `Your results are not being kept: ${cause}.`;
  [part("unkept").hidden, part("set-aside").hidden] = [false, !isUnreadable];
}

/** `added` is the text of a file to merge with what is kept. */
async function update(drilled, added = "") {
  const study = await ask((localStorage.getItem(KEY) ?? "") + added, drilled);
  if (added || Object.keys(drilled).length) localStorage.setItem(KEY, study.progress);
  show(study);
}

function refresh() {
  try {
    const drilled = results();
    // Until the answer comes, the button does not know where it leads.
    const next = drilled.passed ? part("next") : null;
    const usual = next?.href;
    next?.removeAttribute("href");
    queue = queue.then(() => update(drilled)).catch((error) => {
      next?.setAttribute("href", usual);
      warn(error);
    });
  } catch (error) {
    warn(error);
  }
}

function save() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([localStorage.getItem(KEY) ?? ""], { type: "application/json" }));
  link.download = "fourfold-progress.json";
  link.click();
}

async function add(file) {
  try {
    // Alone first, so that a fault of the file's is not blamed on what is kept.
    const { progress } = await ask(await file.text());
    await update({}, progress).catch(warn);
    part("imported").textContent = part("unkept").hidden ? `${file.name} has been added.` : "";
  } catch (error) {
    part("imported").textContent = `${file.name} was not added: ${error.message}.`;
  }
}

function setAside() {
  localStorage.setItem(`${KEY}-set-aside-${Date.now()}`, localStorage.getItem(KEY));
  localStorage.removeItem(KEY);
  refresh();
}

const main = document.querySelector("main");
main.addEventListener("click", ({ target }) => ({ export: save, "set-aside": setAside })[target.id]?.());
main.addEventListener("change", ({ target }) => {
  const [file] = target.files ?? [];
  if (file) queue = queue.then(() => add(file));
});
main.addEventListener("shown", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
part("keeping")?.removeAttribute("hidden");
refresh();
