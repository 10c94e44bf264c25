// The first script of every page. It stands in the page itself, since no other file can be found before it has run.

// A host may serve a folder with no closing slash, and the page's other files are named from inside it.
if (!/\/(index\.html)?$/.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}${location.hash}`);
}
// Written, and not appended, so that the style sheet holds up the first paint as usual.
document.write(document.getElementById("files").innerHTML);

function sayUnlessStarted(text) {
  if (!document.documentElement.hasAttribute("aria-busy") || document.getElementById("failure")) return;
  const message = Object.assign(document.createElement("p"), { id: "slow", className: "alert", textContent: text });
  message.setAttribute("role", "alert");
  document.getElementById("slow")?.remove();
  document.querySelector("main").prepend(message);
}

const slow = setTimeout(sayUnlessStarted, 8000, "Fourfold is slow to arrive. Check your connection, and wait or reload the page.");
addEventListener("error", ({ target }) => {
  // The failure of a file comes from its element, and that of a script's own code from the window.
  if (target !== window && !target.matches("script")) return;
  clearTimeout(slow);
  sayUnlessStarted("Fourfold could not start, because one of its scripts failed. Reload the page to try again.");
  document.querySelector(".starting")?.remove();
}, { capture: true });
