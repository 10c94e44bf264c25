// What both game pages add to `app.js`: a disc that falls at once, sharing, sound, and the last opponent.

const OPPONENT = `fourfold-opponent ${document.querySelector(".game").matches(".crab") ? "crab" : "connect4"}`;
const SOUND = "fourfold-sound";
const main = document.querySelector("main");
const part = (id) => document.getElementById(id);

/** Reads a setting, or with a `value` keeps it. The browser may allow neither. */
function setting(key, value) {
  try {
    return value === undefined ? localStorage.getItem(key) : localStorage.setItem(key, value);
  } catch {
    return null;
  }
}

function rememberOpponent(opponent) {
  if (opponent && !["analysis", "coach"].includes(opponent)) setting(OPPONENT, opponent);
}

/** The last move whose disc has begun to fall. */
let fallen = 0;

/**
 * Draws a disc for each of the `columns` that is on its way or waits its turn. The computer's answer may land
 * in the same column, so against the computer only the first falls, and the others are faint.
 */
function drawTapped({ detail: columns }) {
  const { mover, byHand } = part("table").dataset;
  const sides = mover === "first" ? ["first", "second"] : ["second", "first"];
  for (const disc of [...main.querySelectorAll(".tapped")].slice(columns.length)) disc.remove();
  if (!columns.length) fallen = 0;
  for (const [index, column] of columns.entries()) {
    const slot = part(column)?.querySelector(".slot:not(:has(.disc))");
    if (!mover || !slot || index < main.querySelectorAll(".tapped").length) continue;
    const [disc, ply] = [document.createElement("span"), Number(main.dataset.at) + index + 1];
    const falls = byHand !== undefined || (index === 0 && !main.dataset.thinking);
    disc.className = `disc tapped ${sides[byHand === undefined ? 0 : index % 2]} ${!falls ? "faint" : ply > fallen ? "fresh" : ""}`;
    if (falls) [disc.dataset.ply, fallen] = [ply, Math.max(fallen, ply)];
    slot.prepend(disc);
  }
}

async function share() {
  const url = part("share").href;
  try {
    await (navigator.share ? navigator.share({ title: document.title, url }) : navigator.clipboard.writeText(url));
    if (!navigator.share) part("share").textContent = part("announcer").textContent = "Copied";
  } catch (error) {
    // Over plain HTTP there is no clipboard.
    if (error.name !== "AbortError") prompt("Copy this link to the game:", url);
  }
}

let audio;

/** Short notes of these pitches, one after another, after `delay` seconds. */
function play(pitches, delay) {
  audio ??= new AudioContext();
  for (const [index, frequency] of pitches.entries()) {
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio, { gain: 0 })];
    const start = audio.currentTime + delay + 0.13 * index;
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

const TUNES = { move: [220], win: [523, 659, 784, 1047], other: [392, 330, 262] };
let heard = Number(main.dataset.at);

function sound() {
  const [at, { result }] = [Number(main.dataset.at), part("table").dataset];
  if (part("sound").checked && at > heard) {
    play(TUNES.move, 0.2);
    if (result) play(TUNES[result], 0.9);
  }
  heard = at;
}

main.addEventListener("waiting", drawTapped);
main.addEventListener("shown", sound);

// Before `app.js` follows the link.
main.addEventListener("click", (event) => {
  rememberOpponent(event.target.closest("a[data-opponent]")?.dataset.opponent);
  if (event.target.closest("a") || !event.target.closest("#rival")) part("rival").open = false;
  if (event.target.id !== "share") return;
  event.preventDefault();
  share();
}, { capture: true });

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !part("rival").open) return;
  part("rival").open = false;
  part("players").focus();
});

part("new-game").addEventListener("submit", () => rememberOpponent(part("opponent").value));

part("sound").checked = setting(SOUND) === "on";
part("sound").parentElement.hidden = false;
part("sound").addEventListener("change", ({ target }) => {
  setting(SOUND, target.checked ? "on" : "off");
  if (target.checked) play(TUNES.move, 0);
});

// An address that names nothing gets the opponent that was last chosen.
if (part("table").dataset.isNew !== undefined) {
  const last = [...main.querySelectorAll("#rival a:not([aria-current])")].find((it) => it.dataset.opponent === setting(OPPONENT));
  last?.classList.add("in-place");
  last?.click();
}
