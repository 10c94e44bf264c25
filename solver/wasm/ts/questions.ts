// The calls of the package, as requests to the JSON API.

import { checkedOptions, LONGEST_SECONDS, parameter } from "./arguments.js";
import { PIECES, type Shipped } from "./contents.js";
import { refusal } from "./errors.js";
import { DEFAULT_MEMORY, Loader } from "./loader.js";
import type { Platform } from "./platform.js";
import { untilAny } from "./signals.js";
import type * as api from "./types.js";

const DEFAULT_TIME = 10_000;

export abstract class Questions {
  readonly #loader: Loader;
  readonly #closing = new AbortController();
  /** The pieces of the book that are loaded without being asked for. With none, Crab's table is not either. */
  readonly #pieces: Shipped[];

  protected constructor(platform: Platform, { memory = DEFAULT_MEMORY, book = true, bookPlies = Infinity }: api.LoadOptions) {
    this.#pieces = book ? PIECES.filter(({ firstPly }) => firstPly <= bookPlies) : [];
    // A piece that is not to be had is refused now, since a failure in the background goes unseen.
    for (const { name } of this.#pieces) platform.addressOf(name);
    this.#loader = new Loader(platform, { memory, seconds: LONGEST_SECONDS });
  }

  /** Waits for the module, and for so much of the book. The rest follows. */
  protected async ready(awaited: "first piece" | "all pieces"): Promise<this> {
    const load = (pieces: Shipped[]) => this.#loader.loadBook(this.#closing.signal, pieces);
    try {
      await Promise.all([this.#loader.runner, load(awaited === "all pieces" ? this.#pieces : this.#pieces.slice(0, 1))]);
      // The first request makes the tables.
      await this.analyze("", { timeLimit: 0 });
    } catch (error) {
      this.close();
      throw error;
    }
    // What fails to arrive is searched.
    load(this.#pieces).catch(() => undefined);
    return this;
  }

  /** The score of a position and of every column. If the time runs out, `exact` is false and there are only bounds. */
  async analyze(moves = "", options: api.AnalyzeOptions = {}): Promise<api.Analysis> {
    return this.#connect4("analyze", checkedOptions(options, { moves }));
  }

  /** An engine's move. A finished game rejects. */
  async move(moves = "", options: api.MoveOptions = {}): Promise<api.Move> {
    return this.#connect4("move", checkedOptions(options, { moves }));
  }

  /** An engine's Elo rating. It rejects if the games take longer than `timeLimit`. */
  async rate(engine: string, options: api.RateOptions = {}): Promise<api.Rating> {
    return this.#connect4("rate", checkedOptions(options, { engine }));
  }

  /** Grades every move of a game, and says why each mistake is one. */
  async review(moves: string, options: api.PositionOptions = {}): Promise<api.Review> {
    return this.#connect4("review", checkedOptions(options, { moves }));
  }

  /** The positions in which a player gives away a win or a draw. `games` is a file's text, or a list of games. */
  async reviewByPosition(games: string | string[], options: api.GamesOptions = {}): Promise<api.PositionReview> {
    const texts: unknown[] = Array.isArray(games) ? games : [games];
    if (texts.some((text) => typeof text !== "string")) throw new TypeError("games must be a file's text, or a list of strings");
    const text = Array.isArray(games) ? games.map((game) => game || "-").join("\n") : games;
    return this.#connect4("review-by-position", checkedOptions(options), text);
  }

  /** How far a player has come in a course, and the next lesson. Keep its `progress`, and give it to the next call. */
  async learn(options: api.LearnOptions = {}): Promise<api.Study> {
    const { progress = "", ...rest } = checkedOptions(options);
    if (typeof progress !== "string") throw new TypeError("progress must be the text that an earlier call gave");
    return this.#ask("connect4/learn", rest, progress);
  }

  /** Why a position stands as it does, or why a `move` in it is right or wrong. */
  async explain(moves = "", options: api.ExplainOptions = {}): Promise<api.Explanation> {
    return this.#connect4("explain", checkedOptions(options, { moves }));
  }

  /** A rule that wins, or holds the draw, against every defence. */
  async plan(moves = "", options: api.PositionOptions = {}): Promise<api.Planning> {
    return this.#connect4("plan", checkedOptions(options, { moves }));
  }

  /** A position in which exactly one move wins. */
  async puzzle(options: api.PuzzleOptions = {}): Promise<api.Puzzle> {
    return this.#connect4("puzzle", checkedOptions(options));
  }

  /**
   * Analyses Connect Crab, for 1 s unless there is a `depth` or a `timeLimit`.
   * The first call with no `depth` loads its opening table.
   */
  async analyzeCrab(options: api.CrabOptions = {}): Promise<api.CrabAnalysis> {
    const { depth, signal, timeLimit } = checkedOptions(options);
    // Without the table the search answers, and the next call tries again.
    const wantsTable = this.#pieces.length > 0 && depth === undefined;
    if (wantsTable) await this.#loader.loadCrab(this.#closing.signal, signal).catch(() => undefined);
    return this.#ask("crab/analyze", { ...options, timeLimit: timeLimit ?? (depth === undefined ? undefined : DEFAULT_TIME) });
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

  #connect4<T>(route: string, options: api.CallOptions, body?: string): Promise<T> {
    return this.#ask(`connect4/${route}`, { ...options, timeLimit: options.timeLimit ?? DEFAULT_TIME }, body);
  }

  async #ask<T>(route: string, { signal, ...options }: api.CallOptions, body?: string): Promise<T> {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => parameter(name, value)));
    const runner = await this.#loader.runner;
    const signals = signal ? [signal, this.#closing.signal] : [this.#closing.signal];
    const reply = await untilAny(signals, (either) => runner.ask(`/api/${route}?${query}`, either, body));
    const answer = JSON.parse(reply.text);
    if (reply.status !== 200) throw refusal(answer.error, reply.status);
    return answer;
  }
}
