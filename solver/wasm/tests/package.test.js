// The packed package in Node, against the `solver` command in SOLVER. scripts/package-tests runs it outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import { Solver, SolverError } from "fourfold";

const solver = await Solver.load();
after(() => solver.close());

const GAME = "554665544224426231177";
const native = (...words) => JSON.parse(execFileSync(process.env.SOLVER, [...words, "--json"], { stdio: "pipe" }));
const inAnotherNode = (flags, script) =>
  execFileSync("node", [...flags, "--input-type=module", "-e", `import { Solver } from "fourfold"; ${script}`]).toString();

test("answers are those of the native program", async () => {
  assert.deepEqual(await solver.analyze("4453"), native("analyze", "4453"));
  assert.deepEqual(await solver.analyze("4455673"), native("analyze", "4455673"));
  assert.deepEqual(await solver.analyze(GAME.slice(0, 14), { line: true }), native("analyze", GAME.slice(0, 14), "--line"));
  assert.deepEqual(await solver.review(GAME), native("review", GAME));
  assert.deepEqual(await solver.explain("445", { move: 5 }), native("explain", "445", "--move", "5"));
  for (const plies of [13, 18]) assert.deepEqual(await solver.plan(GAME.slice(0, plies)), native("plan", GAME.slice(0, plies)));
  assert.deepEqual(await solver.puzzle({ seed: 1, winIn: "3..4" }), native("puzzle", "--seed", "1", "--win-in", "3..4"));
  assert.deepEqual(await solver.rate("level:3", { seed: 1 }), native("rate", "level:3", "--seed", "1"));
  assert.deepEqual(await solver.move("44", { engine: "level:7", seed: 5 }), native("move", "44", "--engine", "level:7", "--seed", "5"));
  assert.deepEqual(await solver.analyzeCrab({ moves: "1D 4R", depth: 9 }), native("crab", "analyze", "--moves", "1D 4R", "--depth", "9"));
  const drawn = await solver.analyzeCrab({ all: true, timeLimit: 60_000 });
  assert.deepEqual(drawn, native("crab", "analyze", "--all", "--time-limit", "1min"));
  assert.ok(drawn.endless);
});

test("the trainer and the review by position take a text", async () => {
  const first = await solver.learn();
  assert.deepEqual(first, native("learn", "--progress", "no-such-file"));
  const passed = await solver.learn({ progress: first.progress, passed: first.lesson.moves, now: 1000 });
  const later = await solver.learn({ progress: passed.progress, now: 1000 + 86_400 });
  assert.deepEqual([passed.known, passed.lesson.number, later.lesson.number, later.is_repeat], [[1], 2, 1, true]);
  await assert.rejects(solver.learn({ progress: "notes" }), { status: 400, message: /not saved by the trainer/ });

  const review = await solver.reviewByPosition("red,yellow,moves\na,me,4455673\na,me,4433215\na,me,48", { player: "me" });
  assert.deepEqual(review.leaks.map(({ moves, misplayed }) => [moves, misplayed]), [["445", 2]]);
  assert.match(review.bad_rows[0], /^line 4/);
  assert.equal((await solver.reviewByPosition(["4455673", "44"])).games, 2);
});

test("so are the scores on other boards, of one word and of two", async () => {
  for (const [size, plies] of [["5x4", "1..8"], ["6x7", "18..24"], ["9x7", "40..46"], ["12x5", "38..44"]]) {
    const sample = execFileSync(process.env.SOLVER, ["sample", "--count", "20", "--seed", "1", "--size", size, "--plies", plies]);
    for (const moves of sample.toString().trim().split("\n")) {
      assert.deepEqual(await solver.analyze(moves, { size }), native("analyze", moves, "--size", size));
    }
  }
});

test("every call takes the length of the line, and the boxed game", async () => {
  const [three, flags] = [{ size: "5x4", connect: 3 }, ["--size", "5x4", "--connect", "3"]];
  const analysis = await solver.analyze("3", three);
  assert.deepEqual([analysis.connect, analysis.outcome, analysis.plies_left], [3, "loss", 8]);
  assert.deepEqual(analysis, native("analyze", "3", ...flags));
  assert.deepEqual(await solver.review("33221", three), native("review", "33221", ...flags));
  assert.deepEqual(await solver.explain("33", three), native("explain", "33", ...flags));
  assert.deepEqual(await solver.plan("33", three), native("plan", "33", ...flags));
  assert.deepEqual(await solver.puzzle({ ...three, seed: 1, winIn: 2 }), native("puzzle", "--seed", "1", "--win-in", "2", ...flags));
  assert.deepEqual(await solver.move("223344", { size: "five-in-a-row", engine: "greedy" }), {
    column: 5,
    size: "9x6",
    connect: 5,
    variant: "five-in-a-row",
    status: "won",
    winning_cells: [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]],
  });
  await assert.rejects(solver.analyze("", { connect: 7 }), { status: 400, message: /bad connect: .* from 3 to 6/ });
});

test("a move says how the game then stands", async () => {
  const cells = [[0, 1], [1, 1], [2, 1], [3, 1]];
  assert.deepEqual(await solver.move("001122", { engine: "level:5", zeroBased: true }), { column: 3, status: "won", winning_cells: cells });
  assert.equal((await solver.move("", { engine: "montecarlo", moveTime: 20 })).status, "playing");
});

test("without a seed, two solvers choose differently", async () => {
  const games = await Promise.all([0, 1].map(async () => {
    const [fresh, columns] = [await Solver.load({ book: false }), []];
    while (columns.length < 20) columns.push((await fresh.move("", { engine: "random" })).column);
    fresh.close();
    return columns;
  }));
  assert.notDeepEqual(games[0], games[1]);
});

test("bad input rejects, and names the cause", async () => {
  const refused = [
    [solver.analyze("4444444"), /move 7: column 4 is full/],
    [solver.analyze("3302"), /use zeroBased=true/],
    [solver.analyze("4&size=8x7"), /bad position/],
    [solver.analyze("4".repeat(100_000)), /bad query/],
    [solver.analyze("44", { timelimit: 5 }), /"timelimit" is not a parameter.*timeLimit/],
    [solver.move("4455673"), /game is over/],
    [solver.move("", { engine: "level:11" }), /bad engine/],
  ];
  await Promise.all(refused.map(([call, message]) => assert.rejects(call, { constructor: SolverError, status: 400, message })));
  await assert.rejects(solver.analyze([3, 3]), TypeError);
  await assert.rejects(solver.analyze("", { timeLimit: "1s" }), RangeError);
  await assert.rejects(Solver.load({ memory: 64 }), /memory must be/);
});

test("no argument is passed over in silence", async () => {
  const notAnObject = { constructor: TypeError, message: /options must be an object/ };
  const wrong = [
    [solver.puzzle(3), notAnObject],
    [solver.analyze("44", 250), notAnObject],
    [solver.move("44", "level:1"), notAnObject],
    [solver.analyze("44", new AbortController().signal), notAnObject],
    [solver.analyzeCrab("1D"), notAnObject],
    [solver.learn("progress"), notAnObject],
    [solver.reviewByPosition(["44"], "me"), notAnObject],
    [Solver.load(1 << 20), notAnObject],
    [solver.puzzle({ moves: "4455673" }), /"moves" is not a parameter.*fromGame/],
    [solver.analyze(undefined, { moves: "44" }), /moves is the first argument/],
    [solver.rate("random", { engine: "greedy" }), /engine is the first argument/],
    [solver.review(), /moves must be a string/],
    [solver.reviewByPosition([[3, 3]]), /list of strings/],
    [solver.analyze("44", { signal: new AbortController() }), /signal must be an AbortSignal/],
    [Solver.load({ memroy: 1 }), /"memroy" is not an option; Solver.load takes memory/],
    [Solver.load({ book: 8 }), /give bookPlies/],
    [Solver.load({ bookPlies: "8" }), /bookPlies must be/],
    [Solver.load({ files: true }), /files must be/],
  ];
  await Promise.all(wrong.map(([call, error]) => assert.rejects(call, error)));
  assert.equal((await solver.analyze("4453", { moves: "4453" })).score, -2);
});

test("the book is loaded as far as it is asked for, from where it is said to lie", async () => {
  for (const [bookPlies, held] of [[0, 8], [9, 9], [10, 10], [11, 11], [12, 12]]) {
    const partial = await Solver.load({ bookPlies, files: "node_modules/fourfold" });
    // An analysis needs the positions of one disc more.
    const isInBook = async (discs) => (await partial.analyze(GAME.slice(0, discs - 1), { timeLimit: 0 })).exact;
    assert.deepEqual([await isInBook(held), await isInBook(held + 1)], [true, false]);
    partial.close();
  }
  await assert.rejects(Solver.load({ files: "nowhere" }), /nowhere.*ENOENT/);
});

test("many calls at once share a signal, with no warning and nothing left behind", () => {
  const script = `
    import { getEventListeners } from "node:events";
    process.on("warning", ({ message }) => console.log(message));
    const [solver, { signal }] = [await Solver.load({ bookPlies: 8 }), new AbortController()];
    const heapAfter = async (count) => {
      await Promise.all(Array.from({ length: count }, () => solver.analyze("44", { signal }).then(() => {})));
      gc();
      return process.memoryUsage().heapUsed;
    };
    const [before, after] = [await heapAfter(40_000), await heapAfter(20_000)];
    console.log(getEventListeners(signal, "abort").length, (after - before) / 20_000 < 20);`;
  assert.equal(inAnotherNode(["--expose-gc"], script), "0 true\n");
});

test("a bundle for Node names the option that makes it work", () => {
  writeFileSync("entry.js", `
    import { Solver } from "fourfold";
    Solver.load({ files: process.argv[2] }).then((solver) => solver.analyze("4453")).then(({ score }) => score, String).then(console.log);`);
  for (const [format, bundle] of [["esm", "out/bundle.mjs"], ["cjs", "out/bundle.cjs"]]) {
    buildSync({ entryPoints: ["entry.js"], bundle: true, platform: "node", format, outfile: bundle, logLevel: "error" });
    assert.match(execFileSync("node", [bundle]).toString(), /Solver.load\({ files:/);
    assert.equal(execFileSync("node", [bundle, "node_modules/fourfold"]).toString(), "-2\n");
  }
});

test("a time limit leaves bounds", async () => {
  const { exact, score, bounds } = await solver.analyze("", { size: "9x7", timeLimit: 50 });
  assert.deepEqual([exact, score, bounds[0] < bounds[1]], [false, null, true]);
});

test("a signal ends a search and a wait for a turn, and the book is still there", async () => {
  const endless = (signal) => solver.analyze("", { size: "9x7", timeLimit: Infinity, signal });
  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = [endless(running.signal), endless(waiting.signal), solver.analyze("44444413571")];
  waiting.abort();
  await assert.rejects(calls[1], { name: "AbortError" });
  setTimeout(() => running.abort("enough"), 50);
  await assert.rejects(calls[0], (reason) => reason === "enough");
  assert.equal((await calls[2]).source, "book");
  await assert.rejects(endless(AbortSignal.abort()), { name: "AbortError" });
});

test("closing ends what is under way", async () => {
  const other = await Solver.load({ book: false });
  const call = other.analyze("", { size: "9x7", timeLimit: Infinity });
  setTimeout(() => other.close(), 50);
  await assert.rejects(call, /closed/);
  await assert.rejects(other.analyze("44"), /closed/);
});

test("a program ends without closing its solver, and a table that cannot be had gets smaller", () => {
  const script = `console.log((await (await Solver.load({ memory: 1 << 30 })).analyze("${GAME.slice(0, 17)}")).best.join())`;
  assert.equal(inAnotherNode(["--wasm-max-mem-pages=400"], script), "2,5\n");
});

test("a damaged install is refused by name", async () => {
  cpSync("node_modules/fourfold", "damaged", { recursive: true });
  const { Solver } = await import("./damaged/node.js");
  const bytes = gunzipSync(readFileSync("damaged/book-2.bin"));
  bytes[12345] ^= 1;
  writeFileSync("damaged/book-2.bin", gzipSync(bytes));
  await assert.rejects(Solver.load(), /book-2.bin: .* fail their checksum/);
  rmSync("damaged/book-1.bin");
  await assert.rejects(Solver.load(), /book-1.bin: ENOENT/);
});
