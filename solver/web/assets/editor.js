// Polish for both editors: what is on the screen is in the address, so a reload or a shared link has it too.

const form = document.getElementById("editor");
const typed = form.elements.typed;
const CRABS = { r: "red", b: "blue", ".": "" };

/** Puts a typed Connect Crab board on the cells, once it is whole. Returns whether it is. */
function copyTyped() {
  const letters = typed.value.toLowerCase().replace(/[\s/]/g, "");
  const cells = form.querySelectorAll(".cell");
  if (letters.length !== cells.length || /[^rb.]/.test(letters)) return false;
  cells.forEach((cell, index) => {
    document.getElementById(`${cell.id}-${CRABS[letters[index]]}`).checked = true;
  });
  return true;
}

form.addEventListener("input", ({ target }) => {
  const isTapped = Boolean(target.closest(".cell, .slot"));
  // The board that was changed last is the one that counts.
  if (isTapped && typed) typed.value = "";
  if (isTapped || (target === typed && (copyTyped() || !typed.value))) form.querySelector(".alert")?.remove();
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});

// A box that is closed has no say.
typed?.closest("details").addEventListener("toggle", ({ target }) => (typed.disabled = !target.open));

form.elements.size?.addEventListener("change", () => form.requestSubmit(document.getElementById("resize")));
