// Generated from the Rust types by scripts/generate-schema. Do not edit.

/** A reason, in sentences, cells and moves. */
export interface Account {
  /** Its kind, such as `double_threat`. Null if there is only a line. */
  reason: string | null;
  text: string[];
  marks: Mark[];
  /** The moves that show it, from the position. */
  line: string;
  /** For a move: that move, and best play from there. */
  move_line: string | null;
  /** For a move that is not best: a better one, and best play from there. */
  better_line: string | null;
  /** The plan that the sentences give, where no short tactic says it all. */
  plan: Plan | null;
  /** The whole game up to the start of `plan`. */
  plan_moves: string | null;
}

/** A player's moves, counted by grade. */
export interface Accuracy {
  moves: number;
  best: number;
  good: number;
  mistakes: number;
  blunders: number;
  best_share: number | null;
  kept_share: number | null;
  /** The moves made where the outcome could be lost. */
  critical: number;
  critical_kept_share: number | null;
}

/** What one column leads to. */
export interface Alternative {
  column: Column;
  score: Score | null;
  /** Best play from the reply on. Null for a best column. */
  refutation: string | null;
  text: string[];
  bounds?: Bounds;
}

/** The score of a position and of each column, for the side to move. */
export interface Analysis {
  moves: string;
  to_move: Player;
  status: Status;
  /** The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the game is won. */
  winning_cells: [number, number][];
  /** False if the time ran out; `score`, `plies_left` and `columns` are then null. */
  exact: boolean;
  score: Score | null;
  outcome: Outcome | null;
  plies_left: number | null;
  /** What playing each column scores, from the left; null where it cannot be played. */
  columns: (Score | null)[] | null;
  /** Every column that is proven best. */
  best: Column[];
  source: Source;
  /** The colour taken to be on move, where a board leaves that open and the request has no `turn`. */
  assumed_turn?: "red" | "blue";
  /** If the time ran out, the most promising column. */
  best_guess?: Column;
  /** If the time ran out, what is proven of the score. */
  bounds?: Bounds;
  /** If the time ran out, what is proven of each column; null where it cannot be played. */
  column_bounds?: (Bounds | null)[];
  /** The same for playing each column; null where it cannot be played. */
  column_estimates?: (number | null)[];
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  /**
   * If the time ran out, the percent of the points that the side to move can expect.
   * It is an opinion, and no proof.
   * The standard game has none.
   */
  estimate?: number;
  /** Best play to the end, if it was asked for and found in time. */
  line?: string;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** The lowest and the highest that a score can be. */
export type Bounds = [Score, Score];

/** One of the two sides in Connect Crab. */
export type Colour = "red" | "blue";

/** From 1, or from 0 if the request is zero-based. */
export type Column = number;

/** The best move in Connect Crab, and what is proven. */
export interface CrabAnalysis {
  board: string;
  to_move: Colour;
  status: Status;
  outcome: "win" | "loss" | "draw" | "unknown";
  plies_left: number | null;
  /** A draw in which neither side can ever force a win. `plies_left` is then null. */
  endless: boolean;
  /** The plies searched in full, or the horizon of the table used. */
  depth: number;
  best: CrabMove | null;
  legal: CrabMove[];
  /** The row and the column, from 0 at the top left, of crabs 1 to 6. */
  crabs: {
    red: [number, number][];
    blue: [number, number][];
  };
  /** Every legal move's verdict, if that was asked for. */
  verdicts?: {
    move: CrabMove;
    outcome: "win" | "loss" | "draw" | "unknown";
    plies_left: number | null;
    /** A draw in which neither side can ever force a win. `plies_left` is then null. */
    endless: boolean;
    depth?: number;
  }[];
}

/** A crab's number and a direction, such as `1D`. */
export type CrabMove = string;

/** Why a position stands as it does, or why a move is right or wrong: an analysis, an account and more. */
export interface Explanation {
  moves: string;
  to_move: Player;
  status: Status;
  /** The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the game is won. */
  winning_cells: [number, number][];
  /** False if the time ran out; `score`, `plies_left` and `columns` are then null. */
  exact: boolean;
  score: Score | null;
  outcome: Outcome | null;
  plies_left: number | null;
  /** What playing each column scores, from the left; null where it cannot be played. */
  columns: (Score | null)[] | null;
  /** Every column that is proven best. */
  best: Column[];
  source: Source;
  /** The column that is explained. Null if it is the position. */
  move: Column | null;
  /** False if the time ran out. */
  complete: boolean;
  /** Its kind, such as `double_threat`. Null if there is only a line. */
  reason: string | null;
  text: string[];
  marks: Mark[];
  /** The moves that show it, from the position. */
  line: string;
  /** For a move: that move, and best play from there. */
  move_line: string | null;
  /** For a move that is not best: a better one, and best play from there. */
  better_line: string | null;
  /** The plan that the sentences give, where no short tactic says it all. */
  plan: Plan | null;
  /** The whole game up to the start of `plan`. */
  plan_moves: string | null;
  threats: Mark[];
  alternatives: Alternative[];
  /** The colour taken to be on move, where a board leaves that open and the request has no `turn`. */
  assumed_turn?: "red" | "blue";
  /** If the time ran out, the most promising column. */
  best_guess?: Column;
  /** If the time ran out, what is proven of the score. */
  bounds?: Bounds;
  /** If the time ran out, what is proven of each column; null where it cannot be played. */
  column_bounds?: (Bounds | null)[];
  /** The same for playing each column; null where it cannot be played. */
  column_estimates?: (number | null)[];
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  /**
   * If the time ran out, the percent of the points that the side to move can expect.
   * It is an opinion, and no proof.
   * The standard game has none.
   */
  estimate?: number;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** A game that a contestant gave up. */
export interface ForfeitSummary {
  game: number;
  engine: "E1" | "E2";
  moves: string;
  reason: string;
}

/** What following a plan is sure to reach. */
export type Goal = "win" | "draw";

/** A move against the best one there was. */
export type Grade = "best" | "good" | "mistake" | "blunder";

/** A position, with its transpositions and its mirror image, in which a win or a draw was given away. */
export interface Leak {
  moves: string;
  to_move: Player;
  /** For the side to move, with best play. */
  outcome: Outcome;
  reached: number;
  misplayed: number;
  /** The wrong columns that were played, the most frequent first. */
  played: Column[];
  /** How often each of those was played. */
  times: number[];
  /** The columns that score most. */
  best: Column[];
  /** All the columns that keep the outcome. */
  right: Column[];
  text: string[];
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** A position of a course, with its move or its plan. */
export interface Lesson {
  /** Its place in the course, from 1. */
  number: number;
  moves: string;
  to_move: Player;
  /** For the side to move, with best play. */
  outcome: Outcome;
  /** The share of games that reach it. */
  chance: number;
  /** The move to play. Null if the lesson is a plan. */
  column: Column | null;
  plan: Plan | null;
  text: string[];
}

/** A cell that matters to `player`. */
export interface Mark {
  player: Player;
  column: Column;
  /** From 1 at the bottom. */
  row: number;
}

/** An engine's move. The status and the winning cells are those after it. */
export interface Move {
  column: Column;
  status: Status;
  /** The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the game is won. */
  winning_cells: [number, number][];
  /** The colour taken to be on move, where a board leaves that open and the request has no `turn`. */
  assumed_turn?: "red" | "blue";
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  /** Present only if a perfect move was not proven in time, so that the column is a guess. */
  exact?: false;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** How a game ends for one side. */
export type Outcome = "loss" | "draw" | "win";

/**
 * A rule that reaches `goal` against every defence.
 * Win at once if you can, and otherwise block if you must.
 * Otherwise, of the playable cells that are not directly under a threat of the other side's, take the one of the highest rank.
 * Between equal ranks take the one nearest the centre, and then the one on the side of `ties`.
 */
export interface Plan {
  /** Who follows it: the side that wins, or in a draw the side to move. */
  side: Player;
  goal: Goal;
  /** A list for each row, from the top: the rank of each empty cell, and null for a disc. */
  ranks: (number | null)[][];
  ties: Ties;
  text: string[];
  marks: PlanMark[];
  /** The game from the plan's start against a defence that holds out longest. Empty for a draw. */
  line: string;
  /** The column and the row, from 1 at the bottom, of each disc that wins at the end of `line`. */
  winning_cells: [number, number][];
}

/** A cell whose rank is not the usual one of its row. */
export interface PlanMark {
  column: Column;
  /** From 1 at the bottom. */
  row: number;
  rank: number;
}

/** An analysis, with a plan that reaches the position's outcome. */
export interface Planning {
  moves: string;
  to_move: Player;
  status: Status;
  /** The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the game is won. */
  winning_cells: [number, number][];
  /** False if the time ran out; `score`, `plies_left` and `columns` are then null. */
  exact: boolean;
  score: Score | null;
  outcome: Outcome | null;
  plies_left: number | null;
  /** What playing each column scores, from the left; null where it cannot be played. */
  columns: (Score | null)[] | null;
  /** Every column that is proven best. */
  best: Column[];
  source: Source;
  /** False if the time ran out. */
  complete: boolean;
  /** Who wins, and by which plan. */
  text: string[];
  /** The plan of this position. Null if none was found. */
  plan: Plan | null;
  /** If `plan` is null, the first plan that was found along best play. */
  later_plan: Plan | null;
  /** The whole game up to the start of `later_plan`. */
  later_plan_moves: string | null;
  /** The colour taken to be on move, where a board leaves that open and the request has no `turn`. */
  assumed_turn?: "red" | "blue";
  /** If the time ran out, the most promising column. */
  best_guess?: Column;
  /** If the time ran out, what is proven of the score. */
  bounds?: Bounds;
  /** If the time ran out, what is proven of each column; null where it cannot be played. */
  column_bounds?: (Bounds | null)[];
  /** The same for playing each column; null where it cannot be played. */
  column_estimates?: (number | null)[];
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  /**
   * If the time ran out, the percent of the points that the side to move can expect.
   * It is an opinion, and no proof.
   * The standard game has none.
   */
  estimate?: number;
  /** Best play to the end, if it was asked for and found in time. */
  line?: string;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** One of the two sides. */
export type Player = "first" | "second";

/** The positions in which a player goes wrong. */
export interface PositionReview {
  games: number;
  /** In how many different positions the player was to move. */
  positions: number;
  /** How many of those have no verdict, because the time ran out. */
  unjudged: number;
  /** The worst first. */
  leaks: Leak[];
  /** For each row that holds no game: its line, and why. */
  bad_rows: string[];
}

/** After `moves`, only the column `solution` wins, in `win_in` moves. */
export interface Puzzle {
  moves: string;
  to_move: Player;
  solution: Column;
  win_in: number;
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** A player's strength. It can be compared with others that have the same ladder and the same rules. */
export interface Rating {
  /** On Elo's scale, where a player of random moves has 0. */
  elo: number;
  /** The lowest and the highest rating that the games allow, at 95% confidence. */
  interval: [number, number];
  /** The version of the opponents and the openings. */
  ladder: number;
  /** How many games were played. */
  games: number;
  /** It gives the same games again. */
  seed: number;
  /** The results against each opponent that was met, from the weakest. */
  opponents: RungSummary[];
  /** The games that the player lost by giving no legal move. */
  forfeits: ForfeitSummary[];
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  /** How many moves were meant to be perfect, but could not be proven in time. Absent if there were none. */
  guesses?: number;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** A game with every move graded. */
export interface Review {
  game: string;
  status: Status;
  winner: Player | null;
  /** Whether every move has its grade. */
  exact: boolean;
  moves: ReviewedMove[];
  turning_points: {
    ply: number;
    text: string;
    why?: Account;
  }[];
  /** The oversights that are not turning points. */
  oversights: {
    ply: number;
    text: string;
    why?: Account;
  }[];
  accuracy: {
    first: Accuracy;
    second: Accuracy;
  };
  /** The discs in a winning line. Answers leave out 4. */
  connect?: number;
  size?: Size;
  /** `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out. */
  variant?: string;
}

/** `score`, `best`, `best_score` and `grade` are null if the time ran out first. */
export interface ReviewedMove {
  ply: number;
  player: Player;
  column: Column;
  score: Score | null;
  best: Column[] | null;
  best_score: Score | null;
  grade: Grade | null;
  /** Whether it misses a win in one or two moves, or allows one that another column did not. */
  oversight: boolean;
  /** The estimate of that column. */
  best_estimate?: number;
  /** With an `estimate`, the most promising column. */
  best_guess?: Column;
  /**
   * In place of a grade, the percent of the points that its side can expect after it.
   * It is an opinion, and no proof.
   * The standard game has none.
   */
  estimate?: number;
}

/** A player's results against one opponent of the ladder. */
export interface RungSummary {
  /** The opponent's place on the ladder, from 0. */
  rung: number;
  /** The opponent's rating. */
  elo: number;
  /** The games that the player won. */
  wins: number;
  /** The games that were drawn. */
  draws: number;
  /** The games that the player lost. */
  losses: number;
  /** The player's share of the points, from 0 to 1. */
  score: number;
}

/**
 * For the side to move.
 * 0 is a draw.
 * A win is 1 plus half of the cells left empty, rounded down (on 7x6, 22 minus the winner's discs).
 * A loss is the negative of that.
 * So a sooner win scores more.
 */
export type Score = number;

/** Columns by rows. Answers leave out 7x6. */
export type Size = string;

/** Where an answer came from. */
export type Source = "book" | "search";

/** Whether a game goes on. */
export type Status = "playing" | "won" | "drawn";

/** How far a player has come in a course, and the lesson to drill next. */
export interface Study {
  /** The side that the course teaches. */
  course: Player;
  /** How many lessons it has. */
  lessons: number;
  /** The numbers of the lessons that were passed when last drilled. */
  known: number[];
  /** The numbers of those that are to be repeated now. */
  due: number[];
  /** The share of games that the known lessons cover. */
  coverage: number;
  text: string[];
  /** The one that was asked for, or else the next. Null if none is new or due. */
  lesson: Lesson | null;
  /** Whether that lesson has been drilled before. */
  is_repeat: boolean;
  /** The progress file, to be kept and sent with the next request. */
  progress: string;
}

/** Which of two cells a plan takes if they have the same rank and are equally near the centre. */
export type Ties = "left" | "right";
