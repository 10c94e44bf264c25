// The inside of a worker, in a browser or in Node.

import type { Order, Piece, Report } from "./messages.js";
import instantiate, { Solvers } from "./module.js";

let solvers: Solvers;
let bookBytes: number;

function add({ at, isCrab, bytes }: Piece): string | undefined {
  return isCrab ? solvers.addCrab(bytes) : solvers.add(at, bytes, bookBytes);
}

export async function obey({ setup, ...task }: Order): Promise<Report> {
  try {
    if (setup) {
      await instantiate({ module_or_path: setup.module });
      [solvers, bookBytes] = [new Solvers(setup.memory, setup.seconds), setup.bookBytes];
      setup.pieces.forEach(add);
    }
    if ("piece" in task) return { damage: add(task.piece) };
    const found = solvers.answer(task.url, task.body);
    const reply = { url: found.url, status: found.status, text: found.text };
    found.free();
    return { reply };
  } catch (error) {
    return { crash: String(error), isOutOfMemory: error instanceof WebAssembly.RuntimeError };
  }
}
