// The package in Node. Its types are those of `index.ts`.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

import { checkedLoadOptions } from "./arguments.js";
import { addressOf } from "./files.js";
import type { Report } from "./messages.js";
import { BUNDLER_ADVICE, type Platform, type Thread } from "./platform.js";
import { Questions } from "./questions.js";
import type { LoadOptions } from "./types.js";

export { SolverError } from "./errors.js";

function startThread(worker: Worker): Thread {
  let resolve: (report: Report) => void;
  worker.on("error", (error) => resolve({ crash: String(error), isOutOfMemory: false }));
  worker.on("message", (report: Report) => {
    // An idle solver does not keep the program from ending.
    worker.unref();
    resolve(report);
  });
  return {
    ask: (order) =>
      new Promise((done) => {
        resolve = done;
        worker.ref();
        worker.postMessage(order);
      }),
    stop: () => void worker.terminate(),
  };
}

/** Some of the program's own flags, such as --input-type, would make a worker fail. */
const NO_FLAGS = { execArgv: [] };
const read: Platform["read"] = async (url, use) => use(new Blob([await readFile(url)]));

function besideThisScript(): Platform {
  if (!import.meta.url) throw new Error(`cannot find the package's files; ${BUNDLER_ADVICE}`);
  const newWorker = () => new Worker(new URL("./node-worker.js", import.meta.url), NO_FLAGS);
  return { addressOf, read, startThread: () => startThread(newWorker()), advice: BUNDLER_ADVICE };
}

function inFolder(place: string | URL): Platform {
  const folder = place instanceof URL || place.startsWith("file:") ? new URL(place) : pathToFileURL(place);
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";
  const addressOf = (name: string) => new URL(name, folder);
  return { addressOf, read, startThread: () => startThread(new Worker(addressOf("node-worker.js"), NO_FLAGS)) };
}

export class Solver extends Questions {
  static async load(options: LoadOptions = {}): Promise<Solver> {
    const { files, ...rest } = checkedLoadOptions(options);
    return new Solver(files === undefined ? besideThisScript() : inFolder(files), rest).ready("all pieces");
  }
}
