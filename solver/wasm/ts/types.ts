// Options are the JSON API's parameters, in camel case. Results are its answers, as they are.

export interface LoadOptions {
  /** The bytes of the search table, from 1 MiB to 1 GiB: 32 MiB by default. Less is taken if that cannot be had. */
  memory?: number;
  /** With `false`, the opening book and Connect Crab's table are left out and everything is searched. */
  book?: boolean;
}

export interface CallOptions {
  /** In milliseconds from the call's turn: 10,000 by default, and a day at most. 0 asks the book alone. */
  timeLimit?: number;
  /** Ends the search, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface PositionOptions extends CallOptions {
  /** Columns by rows, such as `"8x7"`. */
  size?: string;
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
  /** `"level:1"` to `"level:10"`, `"perfect"` (the default), `"perfect:75"`, `"montecarlo"`, `"greedy"`, `"blocker"` or `"random"`. */
  engine?: string;
  /** In milliseconds, for `montecarlo` and on a large board: 1,000 by default. If given, it holds on any board without a book. */
  moveTime?: number;
  /** Repeats the engine's random choices. */
  seed?: number | bigint;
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

export interface CrabOptions extends CallOptions {
  /** Six rows from the top, joined by `/`, of `R`, `B` and `.`. The start by default. */
  board?: string;
  turn?: Colour;
  /** Played from there, such as `"1D 4R"`. */
  moves?: string;
  /** 1 to 100 plies, with no table. */
  depth?: number;
  /** Adds `verdicts`. */
  all?: boolean;
}

export type Player = "first" | "second";
export type Colour = "red" | "blue";
export type Status = "playing" | "won" | "drawn";
export type Outcome = "win" | "draw" | "loss";
export type Bounds = [low: number, high: number];
/** Rows count from 1 at the bottom. */
export type Cell = [column: number, row: number];

export interface Sized {
  /** Absent on 7x6. */
  size?: string;
}

export interface Placed extends Sized {
  /** The colour taken to be on move, where a board leaves that open. */
  assumed_turn?: Colour;
}

export interface AnalysisBase extends Placed {
  moves: string;
  to_move: Player;
  status: Status;
  /** Empty unless the game is won. */
  winning_cells: Cell[];
  /** Every column that is proven best. */
  best: number[];
  source: "book" | "search";
}

/** Scores are for the side to move: above 0 wins, and the sooner the higher. */
export interface ExactAnalysis extends AnalysisBase {
  exact: true;
  score: number;
  outcome: Outcome;
  plies_left: number;
  /** From the left; null where a column cannot be played. */
  columns: (number | null)[];
  /** Best play to the end, if it was asked for and found in time. */
  line?: string;
}

/** The time ran out, and this is what was proven by then. */
export interface BoundedAnalysis extends AnalysisBase {
  exact: false;
  score: null;
  outcome: Outcome | null;
  plies_left: null;
  columns: null;
  line?: undefined;
  bounds: Bounds;
  column_bounds: (Bounds | null)[];
  best_guess: number;
}

export type Analysis = ExactAnalysis | BoundedAnalysis;

export interface Move extends Placed {
  column: number;
  /** After the move, as are the `winning_cells`. */
  status: Status;
  winning_cells: Cell[];
  /** Only if a perfect move was not proven in time, so that the column is a guess. */
  exact?: false;
}

/** The last four are null if the time ran out first. */
export interface ReviewedMove {
  ply: number;
  player: Player;
  column: number;
  score: number | null;
  best: number[] | null;
  best_score: number | null;
  grade: "best" | "good" | "mistake" | "blunder" | null;
}

export interface Accuracy {
  moves: number;
  best: number;
  good: number;
  mistakes: number;
  blunders: number;
  /** The moves made where the outcome could be lost. */
  critical: number;
  best_share: number | null;
  kept_share: number | null;
  critical_kept_share: number | null;
}

export interface Review extends Sized {
  game: string;
  status: Status;
  winner: Player | null;
  /** Whether every move has its grade. */
  exact: boolean;
  moves: ReviewedMove[];
  turning_points: { ply: number; text: string; why?: Account }[];
  accuracy: Record<Player, Accuracy>;
}

/** A cell that matters to `player`. Rows count from 1 at the bottom. */
export interface Mark {
  player: Player;
  column: number;
  row: number;
}

export interface Account {
  /** Its kind, such as `"double_threat"`. Null if there is only a line. */
  reason: string | null;
  text: string[];
  marks: Mark[];
  line: string;
}

export interface Alternative {
  column: number;
  score: number | null;
  bounds?: Bounds;
  /** Best play from the reply on. Null for a best column. */
  refutation: string | null;
  text: string[];
}

export type Explanation = (Omit<ExactAnalysis, "line"> | Omit<BoundedAnalysis, "line">) &
  Account & {
    move: number | null;
    /** False if the time ran out. */
    complete: boolean;
    threats: Mark[];
    alternatives: Alternative[];
  };

export interface Puzzle extends Sized {
  moves: string;
  to_move: Player;
  solution: number;
  win_in: number;
}

export interface CrabVerdict {
  outcome: Outcome | "unknown";
  plies_left: number | null;
  /** A draw in which neither side can ever force a win. `plies_left` is then null. */
  endless: boolean;
}

export interface CrabAnalysis extends CrabVerdict {
  board: string;
  to_move: Colour;
  status: Status;
  /** The plies searched in full, or the table's horizon. */
  depth: number;
  best: string | null;
  legal: string[];
  /** Of crabs 1 to 6, from 0 at the top left. */
  crabs: Record<Colour, [row: number, column: number][]>;
  verdicts?: (CrabVerdict & { move: string; depth?: number })[];
}
