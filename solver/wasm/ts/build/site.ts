// The files of the static site. All but the pages and the service worker lie in folders named after their hashes.

import { createHash } from "node:crypto";

import { Solvers, pages } from "../module.js";
import { MIN_MEMORY } from "../runner.js";
import { addresses, compiled, CRAB, type Files, MODULE, PIECES, read, within, WORKER } from "./shipped.js";

const source = (name: string) => read(`solver/wasm/site/${name}`);

function hash(...contents: (Uint8Array | string)[]): Buffer {
  return contents.reduce((sum, content) => sum.update(content), createHash("sha256")).digest();
}

/** A hash as browsers check it. */
function integrityOf(content: Uint8Array | string): string {
  return `sha256-${hash(content).toString("base64")}`;
}

function folderFor(name: string, ...contents: (Uint8Array | string)[]): string {
  return `${name}-${hash(...contents).toString("hex", 0, 6)}/`;
}

/** The style sheet, the scripts and the icon that the app's pages ask for, and the API's description. */
function fromApp(): { assets: Files; description: string } {
  const solvers = new Solvers(MIN_MEMORY, 10);
  const texts = pages().map((path) => solvers.answer(path === "/puzzle" ? `${path}?moves=112233` : path).text);
  const paths = new Set(texts.join().match(/assets\/[\w.]+/g));
  const assets = new Map([...paths].map((path) => [path, solvers.answer(`/${path}`).text]));
  return { assets, description: solvers.answer("/api/openapi.json").text };
}

/** The empty page, with its first script inside. Its policy allows that script by its hash. */
function bootedShell(): string {
  const boot = source("boot.js").toString().replace(/^ *\/\/.*\n/gm, "");
  return source("shell.html").toString().replace("{boot-hash}", integrityOf(boot)).replace("{boot}", () => boot);
}

export function siteFiles(): Files {
  const { assets, description } = fromApp();
  const [bookFolder, crabFolder] = [folderFor("book", ...PIECES.values()), folderFor("table", ...CRAB.values())];
  const scripts = new Map([
    ...compiled("", /^(browser|bundled|contents|loader|platform|runner|signals)\.js$/),
    ...compiled("site/", /\.js$/),
    ...addresses(`../${bookFolder}`, `../${crabFolder}`),
  ]);
  const own = ["icon.png", "manifest.json"].map((name) => [`assets/${name}`, source(name)] as const);
  const app: Files = new Map([...scripts, ...WORKER, ...assets, ...own, ...MODULE]);
  const [shell, offline] = [bootedShell(), read("solver/wasm/built/offline/offline.js").toString()];
  const folder = folderFor("app", ...app.values(), shell, offline);

  // Asked for at once, and not one import after another.
  const early = [...scripts.keys(), "assets/app.js"];
  const preloads = early.map((path) => `<link rel="modulepreload" href="{app}${path}">`).join("\n");
  // For `play/`, see FRONT_PAGE_COPY in site/addresses.ts.
  const pageFolders = [...pages(), "/play"].map((path) => `${path.slice(1)}/`.replace(/^\//, ""));
  const shells = pageFolders.map((path) => {
    const text = shell.replace("{preloads}", preloads).replaceAll("{app}", path.replace(/[^/]+/g, "..") + folder);
    return [`${path}index.html`, text] as const;
  });

  const [first, ...later] = [...within(bookFolder, PIECES), ...within(crabFolder, CRAB)];
  const needed = [...within(folder, app), first];
  const files = Object.fromEntries(needed.map(([path, content]) => [path, integrityOf(content)]));
  const version = { folder, pages: pageFolders, files, later: later.map(([path]) => path) };
  return new Map([
    ...shells,
    ...needed,
    ...later,
    ["api/openapi.json", description],
    ["offline.js", `const VERSION = ${JSON.stringify(version)};\n${offline}`],
  ]);
}
