# Tests and builds every push, and publishes a tag such as v1.2.3. docs/internals/releasing.md says what it needs.
name: CI
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The guards of the releases read the history.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup default 1.95 && rustup component add clippy rustfmt
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 # Chromium's sandbox needs them.
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, parts: c wheel wheel-arm sdist web }
          - { system: macos-latest, parts: c wheel }
          - { system: windows-latest, parts: c wheel }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default 1.95 && rustup target add wasm32-unknown-unknown aarch64-unknown-linux-gnu
      - run: cargo test --locked
      - run: PYTHON=python scripts/build-dist ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.system }}
          path: dist

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, build]
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      contents: write
      pages: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: rustup default 1.95
      - run: scripts/publish "$GITHUB_REF_NAME"
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site
      - uses: actions/deploy-pages@v4
