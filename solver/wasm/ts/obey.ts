// The inside of a worker, in a browser or in Node.

import type { Order, Piece, Report } from "./messages.js";
import instantiate, { Engine } from "./module.js";

let engine: Engine;
let bookBytes: number;

function add({ at, isCrab, bytes }: Piece): string | undefined {
  return isCrab ? engine.addCrab(bytes) : engine.add(at, bytes, bookBytes);
}

export async function obey({ setup, ...task }: Order): Promise<Report> {
  try {
    if (setup) {
      await instantiate({ module_or_path: setup.module });
      [engine, bookBytes] = [new Engine(setup.memory, setup.seconds), setup.bookBytes];
      setup.pieces.forEach(add);
    }
    if ("piece" in task) return { damage: add(task.piece) };
    const found = engine.get(task.url);
    const reply = { url: found.url, status: found.status, text: found.text };
    found.free();
    return { reply };
  } catch (error) {
    return { crash: String(error), isOutOfMemory: error instanceof WebAssembly.RuntimeError };
  }
}
