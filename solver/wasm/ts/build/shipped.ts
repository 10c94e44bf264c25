// What the package and the site both hold: the compiled scripts, the module, the books in pieces, and Crab's table.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import zopfli from "@gfx/zopfli";
import { buildSync, type BuildOptions } from "esbuild";

import { cuts, initSync } from "../module.js";

/** By their paths. */
export type Files = Map<string, Uint8Array | string>;

/** The first piece gives exact hints for the first eight moves. One more would add 170 KB to it. */
const FIRST_DEPTH = 8;
const BOOK_DEPTH = 12;
const PIECE_BYTES = 2 << 20;

export function read(path: string): Buffer {
  return readFileSync(new URL(`../../../../${path}`, import.meta.url));
}

export function write(folder: string, files: Files): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function within(folder: string, files: Files): Files {
  return new Map([...files].map(([path, content]) => [folder + path, content]));
}

/** The compiled files in `folder` whose names are `wanted`. */
export function compiled(folder: string, wanted: RegExp): Files {
  const names = readdirSync(new URL(`../${folder}`, import.meta.url)).filter((name) => wanted.test(name));
  return new Map(names.sort().map((name) => [folder + name, read(`solver/wasm/built/${folder}${name}`)]));
}

const wasm = read("solver/wasm/built/module_bg.wasm");
initSync({ module: wasm });
const book = read("tables/connect4-7x6.book");
// Each later ply starts a piece, so that a user can leave it out. The last one takes several.
const starts = [{ at: 0, firstPly: 0 }];
for (let firstPly = FIRST_DEPTH + 1; firstPly <= BOOK_DEPTH; firstPly++) {
  const later = [...cuts(book, firstPly - 1, PIECE_BYTES)].slice(1, firstPly < BOOK_DEPTH ? 2 : undefined);
  starts.push(...later.map((at) => ({ at, firstPly })));
}

// Some hosts would unzip a `.gz` on the way.
const zipped = (bytes: Uint8Array) => gzipSync(bytes, { level: 9 });
// Every first visit waits for the module, so it is worth Zopfli's slower search for a smaller gzip file.
export const MODULE: Files = new Map([["module.bin", await zopfli.gzipAsync(wasm, { numiterations: 1 })]]);
const pieces = starts.map(({ at }, index) => book.subarray(at, starts[index + 1]?.at));
pieces.push(read("tables/connect4-7x6-hard.book"));
export const PIECES: Files = new Map(pieces.map((piece, index) => [`book-${index}.bin`, zipped(piece)]));
export const CRAB: Files = new Map([["crab.bin", zipped(read("tables/crab/opening.table"))]]);

// The book of hard positions comes last.
const listed = [...PIECES.keys()].map((name, index) => ({ name, ...(starts[index] ?? { firstPly: BOOK_DEPTH + 1 }) }));
const contents = [
  'export const MODULE = { name: "module.bin" };',
  `export const BOOK_BYTES = ${book.length};`,
  `export const PIECES = ${JSON.stringify(listed)};`,
  'export const CRAB = { name: "crab.bin", isCrab: true };\n',
];
// Among the compiled scripts, where those that are bundled find it.
writeFileSync(new URL("../contents.js", import.meta.url), contents.join("\n"));

/** The script that `files.d.ts` describes, for pieces that lie in `bookFolder` and a table in `crabFolder`. */
export function addresses(bookFolder: string, crabFolder: string): Files {
  const entries = (folder: string, files: Files) =>
    [...files.keys()].map((name) => `    "${name}": new URL("${folder}${name}", import.meta.url),`);
  const lines = [
    "export function addressOf(name) {",
    "  return {",
    ...entries("./", MODULE),
    ...entries(bookFolder, PIECES),
    ...entries(crabFolder, CRAB),
    "  }[name];",
    "}\n",
  ];
  return new Map([["files.js", lines.join("\n")]]);
}

/** The compiled script `name` and all that it imports, as one. */
export function bundle(name: string, options: BuildOptions): Uint8Array {
  const entryPoints = [fileURLToPath(new URL(`../${name}`, import.meta.url))];
  const built = buildSync({ entryPoints, bundle: true, minify: true, target: "es2022", write: false, ...options });
  return built.outputFiles![0].contents;
}

/** One file, so that a site needs few. */
export const WORKER: Files = new Map([["browser-worker.js", bundle("browser-worker.js", { format: "esm" })]]);
