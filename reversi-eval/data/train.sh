#!/usr/bin/env bash
# Rebuilds patterns.weights and fitted.toml in the current folder. Run it again to resume.
# docs/training.md explains the rounds and the two files.
set -euo pipefail
games=${1:?usage: train.sh GAMES BENCHMARK_POSITIONS}
benchmarks=${2:?usage: train.sh GAMES BENCHMARK_POSITIONS}

# generate ROUND TEACHER FLAGS...
generate() {
  reversi train generate --out "round-$1" --seed "$1" --eval "$2" \
    --openings "$games" --exclude "$benchmarks" "${@:3}"
}

# learn ROUND
learn() {
  [ -e "round-$1.done" ] && return
  reversi train fit --out "round-$1.weights" --epochs 2 --no-calibration "round-$1"
  reversi train calibrate --weights "round-$1.weights" --positions 1000 --depth 7 --exact 16 "round-$1"
  touch "round-$1.done"
}

generate 1 classic --games 100000 --depth 1 --exact 10 --keep-one-in 2
learn 1
generate 2 round-1.weights --games 300000 --depth 2 --exact 11 --keep-one-in 2
learn 2
generate 3 round-2.weights --games 1000000 --depth 2 --exact 11 --keep-one-in 2
learn 3
generate 4 round-3.weights --games 4000000 --depth 2 --exact 12 --keep-one-in 3
learn 4
generate 5 round-4.weights --games 1800000 --depth 4 --exact 14 --keep-one-in 2
if [ ! -e round-5.done ]; then
  reversi train fit --out patterns.weights --from round-4.weights --epochs 3 --no-calibration round-5
  reversi train calibrate --weights patterns.weights --positions 4000 --depth 9 --exact 20 round-5
  touch round-5.done
fi

reversi train fit --out fitted.toml --linear fitted --epochs 1 round-2
