// Tasks in turn on one worker. A search cannot be told to stop without shared memory, which needs special
// headers, so its worker is ended and the next task starts another.

import type { Piece, Reply, Report, Setup, Task } from "./messages.js";
import type { Platform, Thread } from "./platform.js";
import { whenAborted } from "./signals.js";

export const MIN_MEMORY = 1 << 20;
/** A cancelled search that ends within so many milliseconds keeps its worker, and what its table has learned. */
const GRACE = 100;

export class Runner {
  readonly #platform: Platform;
  readonly #setup: Setup;
  #thread?: Thread;
  /** Settles once the worker is free of every task so far. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform, setup: Omit<Setup, "pieces">) {
    this.#platform = platform;
    this.#setup = { ...setup, pieces: [] };
  }

  /** Answers `url`, a path and a query, as `solver serve` would. With a `body` the request is a POST. */
  async ask(url: string, signal: AbortSignal, body?: string): Promise<Reply> {
    return ((await this.#enqueue({ url, body }, signal)) as { reply: Reply }).reply;
  }

  /** Checks a piece of the book, and keeps it for this worker and later ones. */
  async add(piece: Piece, signal: AbortSignal): Promise<void> {
    const report = await this.#enqueue({ piece }, signal);
    if ("damage" in report && report.damage) throw new Error(report.damage);
  }

  /** Gives back the worker's memory, once the tasks so far are done. */
  rest(): void {
    this.#queue = this.#queue.then(() => this.#stop());
  }

  #stop(): void {
    this.#thread?.stop();
    this.#thread = undefined;
  }

  #enqueue(task: Task, signal: AbortSignal): Promise<Report> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      let callOff: () => void;
      const overdue = new Promise<undefined>((done) => {
        callOff = whenAborted(signal, () => {
          reject(signal.reason);
          setTimeout(done, GRACE);
        });
      });
      const turn = this.#queue.then(() => this.#run(task, signal, overdue));
      this.#queue = turn.then(resolve, reject).finally(() => callOff());
    });
  }

  async #run(task: Task, signal: AbortSignal, overdue: Promise<undefined>): Promise<Report> {
    for (;;) {
      signal.throwIfAborted();
      const setup = this.#thread ? undefined : this.#setup;
      this.#thread ??= this.#platform.startThread();
      const report = await Promise.race([this.#thread.ask({ ...task, setup }), overdue]);
      if (report && !("crash" in report)) {
        if ("piece" in task && "damage" in report && !report.damage) this.#setup.pieces.push(task.piece);
        return report;
      }
      this.#stop();
      if (!report) throw signal.reason;
      if (!report.isOutOfMemory) throw new Error(`the solver failed: ${report.crash}`);
      if (this.#setup.memory === MIN_MEMORY) throw new Error("there is too little memory for the solver");
      // A smaller table is slower, and no less right.
      this.#setup.memory = Math.max(this.#setup.memory >>> 1, MIN_MEMORY);
    }
  }
}
