// What differs between a browser and Node, and with the place of the package's files.

import type { Order, Report } from "./messages.js";

export interface Thread {
  /** One order at a time. */
  ask(order: Order): Promise<Report>;
  /** Also in the middle of a search, whose report then never comes. */
  stop(): void;
}

export interface Platform {
  startThread(): Thread;
  /** It throws if the file of that name is not to be had. */
  addressOf(name: string): URL;
  /** Reads a file of the package. `use` rejects if the file is damaged. */
  read<T>(url: URL, use: (file: Blob) => Promise<T>): Promise<T>;
  /** What to try if a file cannot be read. */
  advice?: string;
}

export const BUNDLER_ADVICE =
  'if a bundler has left the package\'s files behind, copy its folder and name that: Solver.load({ files: "fourfold/" })';
