// Keeps the games that are played against the computer in this browser, for the page "My games".

const KEY = "fourfold-games";
const VERSION = 1;
/** The oldest games make room for newer ones. */
const MOST_GAMES = 2000;
const main = document.querySelector("main");

/** The game on the page, and how many of its moves are on the board. */
function shown() {
  const { size, connect, moves, you, opponent } = document.getElementById("table").dataset;
  const game = you && { size, connect: Number(connect), moves, you, opponent };
  return { game, at: Number(main.dataset.at) };
}

function isSameMatch(one, other) {
  return ["size", "connect", "you", "opponent"].every((field) => one?.[field] === other[field]);
}

/** Adds the moves of `game` after the first `from`. What cannot be read is left as it is. */
function keep(game, from) {
  const kept = JSON.parse(localStorage.getItem(KEY)) ?? { version: VERSION, games: [] };
  if (kept.version !== VERSION) return;
  const last = kept.games.at(-1);
  if (isSameMatch(last, game) && last.moves === game.moves.slice(0, from)) last.moves = game.moves;
  else kept.games.push({ ...game, from, time: Math.floor(Date.now() / 1000) });
  localStorage.setItem(KEY, JSON.stringify({ ...kept, games: kept.games.slice(-MOST_GAMES) }));
}

let before = shown();

// Only moves that are made here count: not those of a link, nor those that Redo brings back.
main.addEventListener("shown", () => {
  const [{ game: earlier, at: from }, { game, at }] = [before, (before = shown())];
  if (!game || !isSameMatch(earlier, game) || game.moves === earlier.moves || at !== game.moves.length) return;
  if (at <= from || at > from + 2 || !game.moves.startsWith(earlier.moves.slice(0, from))) return;
  try {
    keep(game, from);
  } catch {
    // The browser allows no storage, or what it holds is damaged. The page "My games" says so.
  }
});
