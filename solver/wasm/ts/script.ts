// `fourfold.js`, for a plain script tag. The build makes its exports the fields of the global `Fourfold`.

import { checkedLoadOptions } from "./arguments.js";
import { inFolder } from "./browser.js";
import { Questions } from "./questions.js";
import type { LoadOptions } from "./types.js";

export { SolverError } from "./errors.js";

/** It is known only while the script first runs. */
const ownAddress = (globalThis.document?.currentScript as HTMLScriptElement | null | undefined)?.src;

export class Solver extends Questions {
  static async load(options: LoadOptions = {}): Promise<Solver> {
    const { files, ...rest } = checkedLoadOptions(options);
    const platform = inFolder(files ?? new URL(".", ownAddress || location.href));
    return new Solver(platform, { ...rest, bookPlies: rest.bookPlies ?? 0 }).ready("first piece");
  }
}
