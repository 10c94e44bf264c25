// `fourfold/small`, from which a bundler takes only the module and the first piece of the book.
// Its types are those of `index.ts`.

import { checkedLoadOptions } from "./arguments.js";
import { inFolder } from "./browser.js";
import { bundled } from "./bundled.js";
import { Questions } from "./questions.js";
import type { LoadOptions } from "./types.js";

export { SolverError } from "./errors.js";

function addressOf(name: string): URL {
  if (name === "module.bin") return new URL("./module.bin", import.meta.url);
  if (name === "book-0.bin") return new URL("./book-0.bin", import.meta.url);
  throw new Error(`fourfold/small leaves out ${name}; import "fourfold", or give the option files`);
}

export class Solver extends Questions {
  static async load(options: LoadOptions = {}): Promise<Solver> {
    const { files, ...rest } = checkedLoadOptions(options);
    const platform = files === undefined ? bundled(addressOf) : inFolder(files);
    return new Solver(platform, { ...rest, bookPlies: rest.bookPlies ?? 0 }).ready("first piece");
  }
}
