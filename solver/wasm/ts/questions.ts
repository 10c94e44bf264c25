// The calls of the package, as requests to the JSON API.

import { DEFAULT_MEMORY, Loader } from "./loader.js";
import type { Platform } from "./platform.js";
import { MIN_MEMORY } from "./runner.js";
import { untilAny } from "./signals.js";
import type * as api from "./types.js";

const MAX_MEMORY = 1 << 30;
const DEFAULT_TIME = 10_000;
const LONGEST_SECONDS = 24 * 60 * 60;

/** A call that the solver refuses, such as one with a bad position. The message names the cause. */
export class SolverError extends Error {
  override readonly name = "SolverError";
  /** As the JSON API would answer: 400 for bad input, 503 if the time ran out before there was a puzzle or a rating. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

function parameter(name: string, value: unknown): [string, string] {
  // A list of numbers would not say whether its columns count from 0.
  if ((name === "moves" || name === "fromGame") && typeof value !== "string") {
    throw new TypeError(`${name} must be a string, such as "4453"`);
  }
  const isTime = name === "timeLimit" || name === "moveTime";
  if (isTime && !(typeof value === "number" && value >= 0)) {
    throw new RangeError(`${name} must be a number of milliseconds, from 0`);
  }
  const written = isTime ? `${Math.round(Math.min(Number(value), 1000 * LONGEST_SECONDS))}ms` : String(value);
  return [name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`), written];
}

/** The API's message, with the parameters named as they are here. */
function inOurTerms(message: string): string {
  return message.replace(/\b(zero|time|move|win|from)_(based|limit|time|in|game)\b/g, (name) =>
    name.replace(/_(.)/, (_, letter: string) => letter.toUpperCase()),
  );
}

export abstract class Questions {
  readonly #loader: Loader;
  readonly #closing = new AbortController();
  #usesTables = true;

  protected constructor(platform: Platform, { memory = DEFAULT_MEMORY }: api.LoadOptions) {
    if (!(Number.isInteger(memory) && memory >= MIN_MEMORY && memory <= MAX_MEMORY)) {
      throw new RangeError(`memory must be a whole number of bytes from ${MIN_MEMORY} to ${MAX_MEMORY}`);
    }
    this.#loader = new Loader(platform, { memory, seconds: LONGEST_SECONDS });
  }

  /** Waits for the module, and for so much of the book. */
  protected async ready(book: "none" | "first" | "whole"): Promise<this> {
    const { signal } = this.#closing;
    this.#usesTables = book !== "none";
    const loads = { none: () => undefined, first: () => this.#loader.loadFirst(signal), whole: () => this.loadBook() };
    try {
      await Promise.all([this.#loader.runner, loads[book]()]);
      // The first request makes the tables.
      await this.analyze("", { timeLimit: 0 });
    } catch (error) {
      this.close();
      throw error;
    }
    return this;
  }

  /** The score of a position and of every column. If the time runs out, `exact` is false and there are only bounds. */
  async analyze(moves = "", options: api.AnalyzeOptions = {}): Promise<api.Analysis> {
    return this.#connect4("analyze", moves, options);
  }

  /** An engine's move. A finished game rejects. */
  async move(moves = "", options: api.MoveOptions = {}): Promise<api.Move> {
    return this.#connect4("move", moves, options);
  }

  /** An engine's Elo rating. It rejects if the games take longer than `timeLimit`. */
  async rate(engine: string, options: api.RateOptions = {}): Promise<api.Rating> {
    const rated = { ...options, engine };
    return this.#connect4("rate", undefined, rated);
  }

  /** Grades every move of a game, and says why each mistake is one. */
  async review(moves: string, options: api.PositionOptions = {}): Promise<api.Review> {
    return this.#connect4("review", moves, options);
  }

  /** The positions in which a player gives away a win or a draw. `games` is a file's text, or a list of games. */
  async reviewByPosition(games: string | string[], options: api.GamesOptions = {}): Promise<api.PositionReview> {
    const text = Array.isArray(games) ? games.map((game) => game || "-").join("\n") : games;
    if (typeof text !== "string") throw new TypeError("games must be a file's text, or a list of strings");
    const timeLimit = options.timeLimit ?? DEFAULT_TIME;
    return this.#ask("connect4/review-by-position", { ...options, timeLimit }, text);
  }

  /** How far a player has come in a course, and the next lesson. Keep its `progress`, and give it to the next call. */
  async learn({ progress = "", ...options }: api.LearnOptions = {}): Promise<api.Study> {
    if (typeof progress !== "string") throw new TypeError("progress must be the text that an earlier call gave");
    return this.#ask("connect4/learn", options, progress);
  }

  /** Why a position stands as it does, or why a `move` in it is right or wrong. */
  async explain(moves = "", options: api.ExplainOptions = {}): Promise<api.Explanation> {
    return this.#connect4("explain", moves, options);
  }

  /** A rule that wins, or holds the draw, against every defence. */
  async plan(moves = "", options: api.PositionOptions = {}): Promise<api.Planning> {
    return this.#connect4("plan", moves, options);
  }

  /** A position in which exactly one move wins. */
  async puzzle(options: api.PuzzleOptions = {}): Promise<api.Puzzle> {
    return this.#connect4("puzzle", undefined, options);
  }

  /**
   * Analyses Connect Crab, for 1 s unless there is a `depth` or a `timeLimit`.
   * The first call with no `depth` loads its opening table.
   */
  async analyzeCrab(options: api.CrabOptions = {}): Promise<api.CrabAnalysis> {
    const timeLimit = options.timeLimit ?? (options.depth === undefined ? undefined : DEFAULT_TIME);
    // Without the table the search answers, and the next call tries again.
    const wantsTable = this.#usesTables && options.depth === undefined;
    if (wantsTable) await this.#loader.loadCrab(this.#closing.signal, options.signal).catch(() => undefined);
    return this.#ask("crab/analyze", { ...options, timeLimit });
  }

  /** Resolves once the whole book is there, and rejects if a piece is missing or damaged. Another call tries that again. */
  loadBook(): Promise<void> {
    return this.#loader.loadBook(this.#closing.signal);
  }

  /** Ends the worker and gives back its memory. Calls that are under way, and later ones, reject. */
  close(): void {
    this.#closing.abort(new Error("the solver is closed"));
    this.#loader.runner.then((runner) => runner.rest(), () => undefined);
  }

  #connect4<T>(route: string, moves: string | undefined, options: api.CallOptions): Promise<T> {
    return this.#ask(`connect4/${route}`, { ...options, moves, timeLimit: options.timeLimit ?? DEFAULT_TIME });
  }

  async #ask<T>(route: string, { signal, ...options }: api.CallOptions & { moves?: string }, body?: string): Promise<T> {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => parameter(name, value)));
    const runner = await this.#loader.runner;
    const signals = signal ? [signal, this.#closing.signal] : [this.#closing.signal];
    const reply = await untilAny(signals, (either) => runner.ask(`/api/${route}?${query}`, either, body));
    const answer = JSON.parse(reply.text);
    if (reply.status !== 200) throw new SolverError(inOurTerms(answer.error), reply.status);
    return answer;
  }
}
