#!/usr/bin/env bash
# Installs the last commit in both ways that users do, from git and from the packages, and checks that the
# programs work once their sources are gone. It needs curl.
set -euo pipefail
cd "$(dirname "$0")/.."
# Debug builds in the project's own target folder reuse its dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
debug=(--debug --config profile.dev.debug=false --config profile.dev.package.fourfold.opt-level=0)
real_cargo_home=${CARGO_HOME:-$HOME/.cargo}

scratch=$(mktemp -d) server=
touch "$scratch/start"
clean_up() {
    [[ -z $server ]] || kill "$server"
    # Cargo would take these for the libraries of the next commit that it installs from git.
    find "$CARGO_TARGET_DIR/debug/deps" -name 'libfourfold*' -newer "$scratch/start" -delete
    rm -rf "$scratch" "$real_cargo_home"/git/{db,checkouts}/fourfold-install-check-*
}
trap clean_up EXIT

expect() {
    local wanted=$1 found
    shift
    found=$("$@")
    [[ $found == *"$wanted"* ]] || { echo "error: '$*' printed '$found', without '$wanted'" >&2 && exit 1; }
}

check() {
    local bin=$1/bin address
    expect 3 "$bin/solver" best 4453
    expect '"source":"book"' "$bin/solver" analyze 445 --json
    expect '"endless":true' "$bin/solver" crab analyze --time-limit 1min --json
    expect 'book: built-in' "$bin/solver" --version
    "$bin/tablegen" build --from 55466554422442623 --plies 19 --out "$1/small.book"
    expect '"columns":[-4,0,-4,-4,0,-7,-12]' "$bin/solver" analyze 55466554422442623 --json --book "$1/small.book"

    "$bin/solver" serve --port 0 >"$1/serve.log" 2>&1 &
    server=$!
    for _ in $(seq 100); do
        address=$(grep -o 'http://[^ /]*' "$1/serve.log" | head -1) && break
        sleep 0.1
    done
    expect '<html' curl -fsSL --noproxy '*' "$address/"
    expect '[-3,-3,-2,1,-2,-3,-3]' curl -fsS --noproxy '*' "$address/solve?pos=44"
    kill "$server" && wait "$server"
    server=
    echo "The install from $(basename "$1") works."
}

sources=$scratch/fourfold-install-check
git clone -q . "$sources"
cd "$scratch"
cargo install -q "${debug[@]}" --locked --root git --git "file://$sources" fourfold-cli fourfold-tablegen

(cd "$sources" && cargo package -q --workspace --exclude=fourfold-{c,python,wasm} --no-verify --locked)
mkdir unpacked
patches=()
version=$(git -C "$sources" show HEAD:Cargo.toml | sed -n 's/^version = "\(.*\)"/\1/p')
for name in fourfold fourfold-{crab-table,tables,web,terminal,cli,tablegen,benchmarks}; do
    package=$CARGO_TARGET_DIR/package/$name-$version.crate
    (($(wc -c <"$package") < 10000000)) || { echo "error: $package is over the 10 MB that can be published" >&2 && exit 1; }
    tar -xzf "$package" -C unpacked
    for file in README.md LICENSE-{APACHE,MIT}; do
        [[ -s unpacked/$name-$version/$file ]] || { echo "error: $package has no $file" >&2 && exit 1; }
    done
    patches+=(--config "patch.crates-io.$name.path='$scratch/unpacked/$name-$version'")
done
for name in cli tablegen; do
    cargo install -q "${debug[@]}" --root packages --path "unpacked/fourfold-$name-$version" "${patches[@]:0:10}"
done
# The other crates have no examples in their documentation.
for name in fourfold fourfold-web; do
    (cd "unpacked/$name-$version" && cargo test -q --doc --config profile.dev.debug=false "${patches[@]:0:6}")
done

rm -rf "$sources" unpacked "$real_cargo_home"/git/checkouts/fourfold-install-check-*
check "$scratch/git"
check "$scratch/packages"
