// Options are the JSON API's parameters, in camel case. Results are its answers, as they are: results.ts
// has their fields, and this file adds only which of them come together.

import type * as results from "./results.js";

export type * from "./results.js";

export interface LoadOptions {
  /** The bytes of the search table, from 1 MiB to 1 GiB: 32 MiB by default. Less is taken if that cannot be had. */
  memory?: number;
  /** With `false`, the opening book and Connect Crab's table are left out and everything is searched. */
  book?: boolean;
  /**
   * Loads the book only for positions of up to so many discs, and at least 8. Others are searched. By default that is
   * the whole book, which goes to 13, but 8 for `fourfold/small` and the script tag.
   */
  bookPlies?: number;
  /** Where a copy of the package's folder lies: an address, which may be relative to the page, or in Node a path. */
  files?: string | URL;
}

export interface CallOptions {
  /** In milliseconds from the call's turn: 10,000 by default, and a day at most. 0 asks the book alone. */
  timeLimit?: number;
  /** Ends the search, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface PositionOptions extends CallOptions {
  /** Columns by rows, such as `"8x7"`; or `"five-in-a-row"`, the boxed edition, whose outer columns start full. */
  size?: string;
  /** The discs in a winning line, from 3 to 6: 4 by default, and always 5 in `"five-in-a-row"`. */
  connect?: number;
  /** Columns count from 0, in the position and in the answer. */
  zeroBased?: boolean;
  /** How the position is written, where its form does not tell. */
  notation?: "moves" | "grid" | "u128" | "kaggle" | "uci";
  /** On a board, the symbol of the side to move. */
  turn?: string;
  /** On a board, the order of the cells. */
  arrangement?: "rows-down" | "rows-up" | "columns-up" | "columns-down";
}

export interface AnalyzeOptions extends PositionOptions {
  /** Adds best play to the end. */
  line?: boolean;
}

export interface MoveOptions extends PositionOptions {
  /**
   * `"level:1"` to `"level:10"`, `"perfect"` (the default), `"perfect:75"`, `"montecarlo"`, `"greedy"`, `"blocker"` or
   * `"random"`.
   */
  engine?: string;
  /**
   * In milliseconds, for `montecarlo` and on a large board: 1,000 by default.
   * If given, it holds on any board without a book.
   */
  moveTime?: number;
  /** Repeats the engine's random choices. */
  seed?: number | bigint;
}

export interface RateOptions extends Pick<MoveOptions, keyof CallOptions | "size" | "connect" | "moveTime" | "seed"> {
  /** How many games, up to 100,000: 400 by default. */
  games?: number;
}

export interface ExplainOptions extends PositionOptions {
  /** A column to explain, in the place of the position. */
  move?: number;
}

export interface PuzzleOptions extends PositionOptions {
  /** The winner's moves: a number, or a range such as `"2..4"`. */
  winIn?: number | string;
  /** Gives the same puzzle again. */
  seed?: number | bigint;
  /** Takes it from a turning point of this game. */
  fromGame?: string;
}

export interface GamesOptions extends Pick<PositionOptions, keyof CallOptions | "size" | "connect" | "zeroBased"> {
  /** A name in the file, or `"first"` or `"second"`. Without one, both sides count. */
  player?: string;
  /** The column or key that holds the moves, where the file does not tell. */
  column?: string;
}

export interface LearnOptions extends Pick<CallOptions, "signal"> {
  /** The `progress` of an earlier result, or the text of a progress file. */
  progress?: string;
  /** The side that the course teaches: `"first"` by default. */
  course?: results.Player;
  /** The number of the lesson to give, in the place of the next one. */
  lesson?: number;
  /** The `moves` of a lesson that has just been drilled with no miss. */
  passed?: string;
  /** The `moves` of a lesson that has just been missed. */
  missed?: string;
  /** The time in seconds since 1970, in the place of the clock's. */
  now?: number;
}

export interface CrabOptions extends CallOptions {
  /** Six rows from the top, joined by `/`, of `R`, `B` and `.`. The start by default. */
  board?: string;
  turn?: results.Colour;
  /** Played from there, such as `"1D 4R"`. */
  moves?: string;
  /** 1 to 100 plies, with no table. */
  depth?: number;
  /** Adds `verdicts`. */
  all?: boolean;
}

/** Rows count from 1 at the bottom. */
export type Cell = [column: number, row: number];

export type Sized = Pick<results.Analysis, "size" | "connect" | "variant">;
export type Placed = Sized & Pick<results.Analysis, "assumed_turn">;

/** The fields of an analysis that are null if the time ran out. */
type Scores = "score" | "plies_left" | "columns";
/** Those that it has only then. */
type Unproven = "bounds" | "column_bounds" | "best_guess";
/** These fields of an analysis, neither absent nor null. */
type Known<Name extends keyof results.Analysis> = { [Key in Name]-?: NonNullable<results.Analysis[Key]> };

export type AnalysisBase = Omit<results.Analysis, Scores | Unproven | "exact" | "outcome" | "line">;

/** Scores are for the side to move: above 0 wins, and the sooner the higher. */
export interface ExactAnalysis extends AnalysisBase, Known<Scores | "outcome">, Pick<results.Analysis, "line"> {
  exact: true;
}

/** The time ran out, and this is what was proven by then. */
export interface BoundedAnalysis
  extends AnalysisBase, Record<Scores, null>, Required<Pick<results.Analysis, Unproven | "outcome">> {
  exact: false;
  line?: undefined;
}

export type Analysis = ExactAnalysis | BoundedAnalysis;

export type Explanation = (Omit<ExactAnalysis, "line"> | Omit<BoundedAnalysis, "line">) &
  Omit<results.Explanation, Exclude<keyof results.Analysis, "line">>;

export type Planning = Analysis & Omit<results.Planning, keyof results.Analysis>;

export type CrabVerdict = Pick<results.CrabAnalysis, "outcome" | "plies_left" | "endless">;
