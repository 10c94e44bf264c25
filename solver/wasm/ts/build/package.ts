// The files of the npm package.

import { compiled, CRAB, type Files, index, MODULE, PIECES, read } from "./shipped.js";

export function packageFiles(): Files {
  const manifest = JSON.parse(read("solver/wasm/package.json").toString());
  const version = /^version = "(.*)"/m.exec(read("Cargo.toml").toString())![1];
  return new Map([
    ["package.json", JSON.stringify({ ...manifest, version, private: undefined, devDependencies: undefined }, null, 2)],
    ["README.md", read("docs/reference/javascript.md")],
    ["LICENSE-APACHE", read("LICENSE-APACHE")],
    ["LICENSE-MIT", read("LICENSE-MIT")],
    ...compiled("", /\.js$|^(index|questions|types|results|platform|messages)\.d\.ts$/),
    ...index("./", "./"),
    ...MODULE,
    ...PIECES,
    ...CRAB,
  ]);
}
