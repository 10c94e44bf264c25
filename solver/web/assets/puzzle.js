// The streak of puzzles solved at the first try, which only this browser knows.

const KEY = "fourfold-puzzles";
const BEGUN = "fourfold-puzzle-begun";
/** So many puzzles are remembered, so that doing one again changes nothing. */
const REMEMBERED = 200;

function read() {
  const empty = { streak: 0, best: 0, seen: [] };
  try {
    return { ...empty, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return empty;
  }
}

/** Whether this tab has shown the puzzle from its start. A link to a try or to a solution changes no streak. */
function wasBegunHere({ puzzle, untouched }) {
  if (untouched !== undefined) sessionStorage.setItem(BEGUN, puzzle);
  return sessionStorage.getItem(BEGUN) === puzzle;
}

function update() {
  const { dataset } = document.getElementById("table");
  const [{ puzzle, result }, record] = [dataset, read()];
  try {
    if (wasBegunHere(dataset) && result && !record.seen.includes(puzzle)) {
      record.streak = result === "solved" ? record.streak + 1 : 0;
      record.best = Math.max(record.best, record.streak);
      record.seen = [puzzle, ...record.seen].slice(0, REMEMBERED);
      localStorage.setItem(KEY, JSON.stringify(record));
    }
  } catch {
    // The browser allows no storage, so there is no streak to show.
    return;
  }
  const [streak, count] = [document.getElementById("streak"), document.createElement("b")];
  count.textContent = record.streak;
  streak.replaceChildren(count, ` in a row, best ${record.best}`);
  streak.hidden = false;
}

update();
document.querySelector("main").addEventListener("shown", update);
