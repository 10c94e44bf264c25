import { Solver } from "fourfold/small";

import { play, show } from "./game.js";

show(play(Solver, JSON.parse(new URLSearchParams(location.search).get("options") ?? "{}")));
