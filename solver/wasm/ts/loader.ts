// From the shipped files to a runner with its book.

import { BOOK_BYTES, CRAB, MODULE, PIECES, type Shipped } from "./contents.js";
import type { Setup } from "./messages.js";
import type { Platform } from "./platform.js";
import { Runner } from "./runner.js";
import { whenAborted } from "./signals.js";

/** The other tables follow from it, and all must fit in what a phone allows a page. */
export const DEFAULT_MEMORY = 32 << 20;

/** Files are shipped compressed, since a host cannot be counted on to do that. */
async function unzip(file: Blob): Promise<ArrayBuffer> {
  try {
    return await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (cause) {
    // Many hosts answer with the front page where they have no file.
    const isPage = /^\s*</.test(await file.slice(0, 100).text());
    throw new Error(isPage ? "the host sent a web page in its place" : "it is damaged", { cause });
  }
}

export class Loader {
  readonly runner: Promise<Runner>;
  readonly #platform: Platform;
  /** The pieces that are there or on their way. */
  readonly #loads = new Map<Shipped, Promise<void>>();
  readonly #arrived = new Set<Shipped>();

  constructor(platform: Platform, terms: Pick<Setup, "memory" | "seconds">) {
    this.#platform = platform;
    const compiled = this.#read(MODULE, (bytes) => WebAssembly.compile(bytes));
    this.runner = compiled.then((module) => new Runner(platform, { ...terms, module, bookBytes: BOOK_BYTES }));
  }

  /** Loads those of `pieces` that are not there yet. If any fails, it rejects once it has tried the others. */
  async loadBook(signal: AbortSignal, pieces: Shipped[] = PIECES): Promise<void> {
    // The first piece has the checksums of all the others.
    if (pieces.length) await this.#load(PIECES[0], signal);
    const failures: unknown[] = [];
    // In turn, since the early ones are needed first.
    for (const piece of pieces) await this.#load(piece, signal).catch((error) => failures.push(error));
    if (failures.length) throw failures[0];
  }

  /** Loads Connect Crab's opening table, unless it is there. Once `patience` ends it resolves, and the load goes on. */
  loadCrab(signal: AbortSignal, patience?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const callOff = patience && whenAborted(patience, () => resolve());
      this.#load(CRAB, signal).then(resolve, reject).finally(callOff);
    });
  }

  /** Whether the book's first piece, or Connect Crab's table, has arrived. */
  has(what: "book" | "crab"): boolean {
    return this.#arrived.has(what === "crab" ? CRAB : PIECES[0]);
  }

  async #load(piece: Shipped, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { at, isCrab } = piece;
    const add = async (bytes: ArrayBuffer) => (await this.runner).add({ at, isCrab, bytes: new Uint8Array(bytes) }, signal);
    const load = this.#loads.get(piece) ?? this.#read(piece, add);
    this.#loads.set(piece, load);
    load.then(() => this.#arrived.add(piece), () => this.#loads.delete(piece));
    return load;
  }

  async #read<T>({ name }: Shipped, use: (bytes: ArrayBuffer) => Promise<T>): Promise<T> {
    const { addressOf, read, advice } = this.#platform;
    const url = addressOf(name);
    try {
      return await read(url, (file) => unzip(file).then(use));
    } catch (cause) {
      throw new Error(`cannot load ${url.href}: ${(cause as Error).message}${advice ? `; ${advice}` : ""}`, { cause });
    }
  }
}
