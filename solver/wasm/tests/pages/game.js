// A whole game of perfect play, which the first player wins with the last of 21 discs.

export async function play(Solver, options) {
  const solver = await Solver.load(options);
  let [moves, status] = ["", "playing"];
  while (status === "playing") {
    const move = await solver.move(moves, { seed: 1, timeLimit: 60_000 });
    [moves, status] = [moves + move.column, move.status];
  }
  const sources = [];
  for (const discs of [8, 9]) sources.push((await solver.analyze(moves.slice(0, discs - 1), { timeLimit: 0 })).source);
  return [status, moves.length, ...sources].join(" ");
}

export async function show(answer) {
  document.querySelector("output").textContent = await answer.catch((error) => error.message);
}
