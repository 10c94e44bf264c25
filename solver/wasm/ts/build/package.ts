// The files of the npm package.

import { addresses, bundle, compiled, CRAB, type Files, MODULE, PIECES, read, WORKER } from "./shipped.js";

export function packageFiles(): Files {
  const manifest = JSON.parse(read("solver/wasm/package.json").toString());
  const version = /^version = "(.*)"/m.exec(read("Cargo.toml").toString())![1];
  return new Map([
    ["package.json", JSON.stringify({ ...manifest, version, private: undefined, devDependencies: undefined }, null, 2)],
    ["README.md", read("solver/wasm/README.md")],
    ["LICENSE-APACHE", read("LICENSE-APACHE")],
    ["LICENSE-MIT", read("LICENSE-MIT")],
    ...compiled("", /(?<!^script)\.js$|^(index|questions|errors|types|results|platform|messages)\.d\.ts$/),
    ["fourfold.js", bundle("script.js", { format: "iife", globalName: "Fourfold" })],
    ...WORKER,
    ...addresses("./", "./"),
    ...MODULE,
    ...PIECES,
    ...CRAB,
  ]);
}
