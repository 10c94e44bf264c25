// When the site fetches the opening book and Connect Crab's table, and how long a page waits for them.

import { PIECES } from "../contents.js";
import { addressOf } from "../files.js";
import { DEFAULT_MEMORY, Loader } from "../loader.js";
import { isOfCrab, usesBook } from "./addresses.js";
import { isKept, keeping } from "./store.js";

/** As `solver serve` has it. */
const TIME_LIMIT_SECONDS = 10;
/** The first move has the line to itself for so many milliseconds. */
const HEAD_START = 2000;
/** A page waits so many milliseconds for the book's first piece or for Crab's table, and then goes on without. */
const PATIENCE = 5000;
const MISSING = {
  book: "The opening book has not arrived, so early hints and moves may be guesses. It is fetched when you are online.",
  crab: "The coach’s opening table has not arrived, so early advice may be undecided. It is fetched when you are online.",
};

export const loader = new Loader(keeping, { memory: DEFAULT_MEMORY, seconds: TIME_LIMIT_SECONDS });
export const never = new AbortController().signal;
/** Begun by the first page that needs the book. */
let bookStart: Promise<unknown> | undefined;

/** What a book or a table lacks is searched, so the game goes on without it. */
export function doWithout(error: Error): void {
  console.warn(error.message);
}

/** Waits for `loading`, but no longer than `PATIENCE` after the solver itself has arrived. */
async function awhile(loading: Promise<void>): Promise<void> {
  const failSafe = loading.catch(doWithout);
  await loader.runner;
  await Promise.race([failSafe, new Promise((done) => setTimeout(done, PATIENCE))]);
}

async function loadKeptBook(): Promise<void> {
  const kept = await Promise.all(PIECES.map(({ name }) => isKept(addressOf(name))));
  await loader.loadBook(never, PIECES.filter((_, index) => index === 0 || kept[index]));
}

/** Waits for the first plies and for what the browser has kept. The rest follows, so that all is there offline. */
async function startBook(): Promise<void> {
  await awhile(loadKeptBook());
  const fetchRest = async () => {
    await loader.loadBook(never).catch(doWithout);
    await loader.loadCrab(never).catch(doWithout);
  };
  setTimeout(fetchRest, HEAD_START);
  addEventListener("online", fetchRest);
}

let crabStart: Promise<void> | undefined;

/** Waits for what `link` needs. Returns whether this is the first link to need the book. */
export async function prepareFor(link: string): Promise<boolean> {
  const isFirst = usesBook(link) && !bookStart;
  if (usesBook(link)) await (bookStart ??= startBook());
  if (isOfCrab(link)) {
    // Each page asks again, but only the first waits.
    const loading = loader.loadCrab(never).catch(doWithout);
    await (crabStart ??= awhile(loading));
  }
  return isFirst;
}

/** What to tell the visitor of `link`, if its book or table is missing. */
export function lackOf(link: string): string | undefined {
  const needed = isOfCrab(link) ? "crab" : usesBook(link) ? "book" : undefined;
  return needed && !loader.has(needed) ? MISSING[needed] : undefined;
}
