// The checks of what a caller passes that the JSON API cannot make, since it sees only text.

import { MIN_MEMORY } from "./runner.js";
import type { CallOptions, LoadOptions } from "./types.js";

const MAX_MEMORY = 1 << 30;
export const LONGEST_SECONDS = 24 * 60 * 60;
const LOAD_OPTIONS = ["memory", "book", "bookPlies", "files"];

/** A number, a string or a signal in the place of the options would spread to nothing, or to nonsense. */
function requireObject(options: unknown, example: string): void {
  const kind = Object.prototype.toString.call(options).slice("[object ".length, -1);
  if (kind !== "Object") throw new TypeError(`the options must be an object, such as ${example}, but they are of type ${kind}`);
}

export function checkedLoadOptions(options: LoadOptions): LoadOptions {
  requireObject(options, "{ bookPlies: 8 }");
  const unknown = Object.keys(options).find((name) => !LOAD_OPTIONS.includes(name));
  if (unknown) throw new TypeError(`"${unknown}" is not an option; Solver.load takes ${LOAD_OPTIONS.join(", ")}`);
  const { memory, book, bookPlies, files } = options;
  if (memory !== undefined && !(Number.isInteger(memory) && memory >= MIN_MEMORY && memory <= MAX_MEMORY)) {
    throw new RangeError(`memory must be a whole number of bytes from ${MIN_MEMORY} to ${MAX_MEMORY}`);
  }
  if (book !== undefined && book !== null && typeof book !== "boolean") {
    throw new TypeError("book must be true or false; for a part of the book, give bookPlies");
  }
  if (bookPlies !== undefined && !(Number.isInteger(bookPlies) && bookPlies >= 0)) {
    throw new RangeError("bookPlies must be a whole number of discs, from 0");
  }
  if (files !== undefined && !(typeof files === "string" || files instanceof URL)) {
    throw new TypeError("files must be the address of a folder, as a string or a URL");
  }
  return { memory, book: book ?? undefined, bookPlies, files };
}

/** The `options` of a call, together with what it takes as `separate` arguments. */
export function checkedOptions<T extends CallOptions>(options: T, separate: Record<string, unknown> = {}): T {
  requireObject(options, '{ timeLimit: 250, engine: "level:5" }');
  if (options.signal && typeof options.signal.aborted !== "boolean") {
    throw new TypeError("signal must be an AbortSignal, such as controller.signal");
  }
  for (const [name, value] of Object.entries(separate)) {
    if (typeof value !== "string") throw notAString(name);
    const repeated = (options as Record<string, unknown>)[name];
    if (repeated !== undefined && repeated !== value) throw new TypeError(`${name} is the first argument, and not an option`);
  }
  return { ...options, ...separate };
}

function notAString(name: string): TypeError {
  return new TypeError(`${name} must be a string, such as "${name === "engine" ? "level:5" : "4453"}"`);
}

/** An option as a parameter of the JSON API. */
export function parameter(name: string, value: unknown): [string, string] {
  // A list of numbers would not say whether its columns count from 0.
  if ((name === "moves" || name === "fromGame") && typeof value !== "string") throw notAString(name);
  const isTime = name === "timeLimit" || name === "moveTime";
  if (isTime && !(typeof value === "number" && value >= 0)) {
    throw new RangeError(`${name} must be a number of milliseconds, from 0`);
  }
  const written = isTime ? `${Math.round(Math.min(Number(value), 1000 * LONGEST_SECONDS))}ms` : String(value);
  return [name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`), written];
}
