// The package's files where a bundler has put them, or else beside this script.

import { browser, inFolder } from "./browser.js";
import { MODULE } from "./contents.js";
import { BUNDLER_ADVICE, type Platform } from "./platform.js";

/** Bundlers follow a worker's address only if it is written just so. */
export function ownWorker(): Worker {
  return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
}

export function bundled(addressOf: Platform["addressOf"]): Platform {
  // In a bundle that is no ES module, a script does not know its own address.
  if (!import.meta.url) throw new Error(`cannot find the package's files; ${BUNDLER_ADVICE}`);
  const module = addressOf(MODULE.name);
  // Up to Vite 7, `vite dev` moves the scripts to this folder, and leaves the other files in the package's.
  if (module.pathname.endsWith(`/.vite/deps/${MODULE.name}`)) {
    const advice = 'Vite has moved the package\'s scripts away from its files; set optimizeDeps.exclude to ["fourfold"]';
    return { ...inFolder(new URL("../../fourfold/", module)), advice };
  }
  return { ...browser(addressOf, ownWorker), advice: BUNDLER_ADVICE };
}
