#!/usr/bin/env bash
# Builds the engine for WebAssembly, and has Node search and solve with it.
# It needs the target's standard library: `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build -p example-wasm --release --target wasm32-unknown-unknown
module=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/example_wasm.wasm

# The endgame of the README: h4, which is square 31, loses by six discs.
board=0x78b8da8002032070n,0x8244247c7cfc1000n

expect() {
  answer=$(node --print "new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync('$module'))).exports.$1")
  echo "$1 = $answer"
  [ "$answer" = "$2" ]
}
expect "best_square($board,12)" 31
expect "solve($board)" -6
