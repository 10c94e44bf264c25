// Compiles only while today's types serve every program that was written against this release's, which are in types.ts.

import type * as now from "fourfold";

import type * as old from "./types.js";

type Holds<Claim extends true> = Claim;
type Fits<From, To> = [From] extends [To] ? true : false;
/** With no field optional, since the loss of such a field would otherwise pass. */
type Whole<T> = T extends object ? { [Key in keyof T]-?: Whole<T[Key]> } : T;
type Takes<Old, Now> = Fits<[Old, keyof Old], [Now, keyof Now]>;
type Gives<Old, Now> = Fits<[Now, Whole<Now>], [Old, Whole<Old>]>;

export type Types = [
  Holds<Takes<old.LoadOptions, now.LoadOptions>>,
  Holds<Takes<old.CallOptions, now.CallOptions>>,
  Holds<Takes<old.PositionOptions, now.PositionOptions>>,
  Holds<Takes<old.AnalyzeOptions, now.AnalyzeOptions>>,
  Holds<Takes<old.MoveOptions, now.MoveOptions>>,
  Holds<Takes<old.ExplainOptions, now.ExplainOptions>>,
  Holds<Takes<old.PuzzleOptions, now.PuzzleOptions>>,
  Holds<Takes<old.CrabOptions, now.CrabOptions>>,
  Holds<Gives<old.Player, now.Player>>,
  Holds<Gives<old.Colour, now.Colour>>,
  Holds<Gives<old.Status, now.Status>>,
  Holds<Gives<old.Outcome, now.Outcome>>,
  Holds<Gives<old.Bounds, now.Bounds>>,
  Holds<Gives<old.Cell, now.Cell>>,
  Holds<Gives<old.Sized, now.Sized>>,
  Holds<Gives<old.Placed, now.Placed>>,
  Holds<Gives<old.AnalysisBase, now.AnalysisBase>>,
  Holds<Gives<old.ExactAnalysis, now.ExactAnalysis>>,
  Holds<Gives<old.BoundedAnalysis, now.BoundedAnalysis>>,
  Holds<Gives<old.Analysis, now.Analysis>>,
  Holds<Gives<old.Move, now.Move>>,
  Holds<Gives<old.ReviewedMove, now.ReviewedMove>>,
  Holds<Gives<old.Accuracy, now.Accuracy>>,
  Holds<Gives<old.Review, now.Review>>,
  Holds<Gives<old.Mark, now.Mark>>,
  Holds<Gives<old.Account, now.Account>>,
  Holds<Gives<old.Alternative, now.Alternative>>,
  Holds<Gives<old.Explanation, now.Explanation>>,
  Holds<Gives<old.Puzzle, now.Puzzle>>,
  Holds<Gives<old.CrabVerdict, now.CrabVerdict>>,
  Holds<Gives<old.CrabAnalysis, now.CrabAnalysis>>,
];

/** Properties and not methods, whose parameters are compared loosely. */
interface Solver {
  analyze: (moves?: string, options?: now.AnalyzeOptions) => Promise<now.Analysis>;
  move: (moves?: string, options?: now.MoveOptions) => Promise<now.Move>;
  review: (moves: string, options?: now.PositionOptions) => Promise<now.Review>;
  explain: (moves?: string, options?: now.ExplainOptions) => Promise<now.Explanation>;
  puzzle: (options?: now.PuzzleOptions) => Promise<now.Puzzle>;
  analyzeCrab: (options?: now.CrabOptions) => Promise<now.CrabAnalysis>;
  loadBook: () => Promise<void>;
  close: () => void;
}

export type Classes = [
  Holds<Fits<now.Solver, Solver>>,
  Holds<Fits<typeof now.Solver, { load: (options?: now.LoadOptions) => Promise<now.Solver> }>>,
  Holds<Fits<typeof now.SolverError, new (message: string, status: number) => now.SolverError>>,
  Holds<Fits<now.SolverError, Error & { name: "SolverError"; status: number }>>,
];

/** A function that needs an argument also fits a type in which that is optional, so these are called. */
export async function withoutArguments(load: typeof now.Solver.load): Promise<unknown[]> {
  const solver = await load();
  return [solver.analyze(), solver.move(), solver.review(""), solver.explain(), solver.puzzle(), solver.analyzeCrab()];
}
