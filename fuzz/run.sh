#!/usr/bin/env bash
# Fuzzes each reader under AddressSanitizer: fuzz/run.sh SECONDS [TARGET…]
# It needs `cargo install cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")"
# Lets a stable compiler build with the sanitizer.
export RUSTC_BOOTSTRAP=1

seconds=${1:?usage: fuzz/run.sh SECONDS [TARGET…]}
shift
targets=${*:-$(cargo fuzz list)}
golden=../toolkit/reversi-lab/tests/golden

for target in $targets; do
  case $target in
    book) seed=$golden/openings.book ;;
    expression) seed=$golden/player.tree ;;
    linear) seed=$golden/linear.toml ;;
    network) seed=$golden/network.weights ;;
    error_model) seed=$golden/model.errors ;;
    samples) seed=$golden/000000.samples ;;
    saved_games) seed=$golden/match.jsonl ;;
    weights) seed=$golden/patterns.weights ;;
    *) seed=seeds/$target ;;
  esac
  mkdir -p "corpus/$target"
  cp "$seed" "corpus/$target/seed"
  [ "$target" != records ] || cp ../toolkit/reversi-formats/tests/inputs/* corpus/records
  [ "$target" != book ] || cp "$golden"/{edax.dat,egaroucid.egbk3} corpus/book
  cargo fuzz run --codegen-units 16 "$target" -- -max_total_time="$seconds" -timeout=10 -close_fd_mask=3
done
