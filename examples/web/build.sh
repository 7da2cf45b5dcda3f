#!/usr/bin/env bash
# Builds the page into examples/web/dist, which any static host can serve under any path.
set -euo pipefail
cd "$(dirname "$0")"
target=wasm32-unknown-unknown
built=$(cd ../.. && mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
export CARGO_TARGET_DIR=$built

for tool in cargo npm; do
  command -v $tool >/dev/null || { echo "error: $tool is missing; install Rust, and Node.js 20.12 or later" >&2; exit 1; }
done

# Gives a compiler that has the standard library of WebAssembly.
compiler() {
  local spare=$built/wasm-rust
  if [ -d "$(rustc --print target-libdir --target $target)" ]; then
    echo rustc
  elif [ -x "$spare/bin/rustc" ]; then
    echo "$spare/bin/rustc"
  elif rustup target add $target >&2; then
    echo rustc
  elif command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$spare" -c conda-forge --no-deps \
      {rust,rust-std-$target,"rust-std-$(rustc --print host-tuple)"}=1.94 >&2 && echo "$spare/bin/rustc"
  else
    echo "error: Rust's standard library for $target is missing; install it with rustup or your package manager" >&2
    return 1
  fi
}

rustc=$(compiler)
RUSTC=$rustc RUSTFLAGS="-C target-feature=+simd128" cargo build -p example-web --profile web --target $target
cargo run -q -p example-web-bindgen -- "$built/$target/web/engine.wasm" src/generated

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
rm -rf dist
npx tsc
npx tsc --project service-worker
npx esbuild src/{main,worker}.ts --bundle --format=esm --target=es2022 --log-level=warning --outdir=dist
cp src/generated/engine_bg.wasm dist/engine.wasm
cp static/* ../../reversi-eval/data/network.weights ../../reversi-search/data/openings.book dist
./seal.sh dist
