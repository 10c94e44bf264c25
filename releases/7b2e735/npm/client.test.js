// A program written against this release. Its results are the JSON API's, whose every field ../calls.txt guards.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";

import { Solver, SolverError } from "fourfold";

const solver = await Solver.load();
after(() => solver.close());

/** `found` may have more fields. */
function has(found, wanted) {
  assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((key) => [key, found[key]])), wanted);
}

test("an analysis, in every form of a position", async () => {
  const wanted = { exact: true, score: -2, columns: [-5, -5, -2, -3, -4, -2, -2], best: [3, 6, 7], to_move: "first" };
  has(await solver.analyze("4453"), wanted);
  has(await solver.analyze("415577473864565633581056", { notation: "u128", timeLimit: Infinity }), wanted);
  has(await solver.analyze("..YRR../...Y...", { turn: "r", arrangement: "rows-up" }), wanted);
  has(await solver.analyze("001122", { zeroBased: true, line: true }), { best: [3], line: "3" });
  has(await solver.analyze(), { moves: "", score: 1 });
  has(await solver.analyze("", { size: "5x4" }), { size: "5x4", score: 0 });
  has(await solver.analyze("", { size: "9x7", timeLimit: 0 }), { exact: false, score: null });
});

test("a move", async () => {
  const won = { column: 4, status: "won", winning_cells: [[1, 1], [2, 1], [3, 1], [4, 1]] };
  has(await solver.move("112233"), won);
  has(await solver.move("112233", { engine: "level:5", seed: 1n }), won);
  has(await solver.move("112233", { engine: "montecarlo", moveTime: 50, seed: 1 }), won);
});

test("a review, an explanation and puzzles", async () => {
  const review = await solver.review("4455673");
  assert.deepEqual([review.winner, review.turning_points.map(({ ply }) => ply)], ["first", [3, 4]]);
  has(await solver.explain("445", { move: 5 }), { move: 5, reason: "double_threat", best: [3, 6] });
  const puzzle = await solver.puzzle({ winIn: 3, seed: 1 });
  has(await solver.analyze(puzzle.moves), { best: [puzzle.solution], plies_left: 5 });
  assert.ok([2, 3].includes((await solver.puzzle({ winIn: "2..3" })).win_in));
  assert.match((await solver.puzzle({ fromGame: "554665544224426231177" })).moves, /^5546/);
});

test("Connect Crab, by search and from its table", async () => {
  const won = await solver.analyzeCrab({ board: "B..RBR/.....B/.....B/....BR/RB..../R.R...", turn: "red", depth: 7, all: true });
  has(won, { outcome: "win", plies_left: 5, best: "5R" });
  assert.equal(won.verdicts.length, won.legal.length);
  has(await solver.analyzeCrab({ moves: "1D 4R", timeLimit: 60_000 }), { outcome: "draw", endless: true });
});

test("the kinds of error", async () => {
  const isRefusal = (status) => (error) => error instanceof SolverError && error.name === "SolverError" && error.status === status;
  await assert.rejects(solver.analyze("4444444"), isRefusal(400));
  await assert.rejects(solver.puzzle({ timeLimit: 0 }), isRefusal(503));
  await assert.rejects(solver.analyze([3, 3]), TypeError);
  await assert.rejects(solver.analyze("", { timeLimit: -1 }), RangeError);
  await assert.rejects(Solver.load({ memory: 64 }), RangeError);
  await assert.rejects(solver.analyze("", { signal: AbortSignal.abort("enough") }), (reason) => reason === "enough");
});

test("loading and closing", async () => {
  const other = await Solver.load({ memory: 1 << 20, book: false });
  has(await other.analyze("44", { timeLimit: 0 }), { exact: false });
  await other.loadBook();
  has(await other.analyze("44", { timeLimit: 0 }), { exact: true, source: "book" });
  other.close();
  await assert.rejects(other.analyze("44"), Error);
});

test("a page with no bundler finds index.js", () => {
  const require = createRequire(import.meta.url);
  assert.ok(require.resolve(require.resolve("fourfold/package.json").replace(/package\.json$/, "index.js")));
});
