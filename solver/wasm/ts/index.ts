// The package in browsers and bundlers.

import { checkedLoadOptions } from "./arguments.js";
import { inFolder } from "./browser.js";
import { bundled } from "./bundled.js";
import { addressOf } from "./files.js";
import { Questions } from "./questions.js";
import type { LoadOptions } from "./types.js";

export { SolverError } from "./errors.js";
export type * from "./types.js";

/** Perfect play for Connect Four, on a worker of its own. Calls are answered in turn. */
export class Solver extends Questions {
  /** In a browser it waits for the first plies of the book, and fetches the rest behind the calls. In Node it reads it all. */
  static async load(options: LoadOptions = {}): Promise<Solver> {
    const { files, ...rest } = checkedLoadOptions(options);
    return new Solver(files === undefined ? bundled(addressOf) : inFolder(files), rest).ready("first piece");
  }
}
