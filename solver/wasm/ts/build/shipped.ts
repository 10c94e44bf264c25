// What the package and the site both hold: the compiled scripts, the module, the books in pieces, and Crab's table.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import zopfli from "@gfx/zopfli";

import { cuts, initSync } from "../module.js";

/** By their paths. */
export type Files = Map<string, Uint8Array | string>;

/** The first piece gives exact hints for the first eight moves. One more would add 170 KB to it. */
const FIRST_DEPTH = 8;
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
const starts = [...cuts(book, FIRST_DEPTH, PIECE_BYTES)];

// Some hosts would unzip a `.gz` on the way.
const zipped = (bytes: Uint8Array) => gzipSync(bytes, { level: 9 });
// Every first visit waits for the module, so it is worth Zopfli's slower search for a smaller gzip file.
export const MODULE: Files = new Map([["module.bin", await zopfli.gzipAsync(wasm, { numiterations: 1 })]]);
const pieces = [...starts.map((at, index) => book.subarray(at, starts[index + 1])), read("tables/connect4-7x6-hard.book")];
export const PIECES: Files = new Map(pieces.map((piece, index) => [`book-${index}.bin`, zipped(piece)]));
export const CRAB: Files = new Map([["crab.bin", zipped(read("tables/crab-opening.table"))]]);

/** The script that `files.d.ts` describes, for pieces that lie in `bookFolder` and a table in `crabFolder`. */
export function index(bookFolder: string, crabFolder: string): Files {
  const url = (path: string) => `new URL("${path}", import.meta.url)`;
  const lines = [
    `export const MODULE = ${url("./module.bin")};`,
    `export const BOOK_BYTES = ${book.length};`,
    `export const CRAB = { isCrab: true, url: ${url(`${crabFolder}crab.bin`)} };`,
    "export const PIECES = [",
    ...[...PIECES.keys()].map((name, index) => `  { at: ${starts[index]}, url: ${url(bookFolder + name)} },`),
    "];\n",
  ];
  return new Map([["files.js", lines.join("\n")]]);
}
