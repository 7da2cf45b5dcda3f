#!/usr/bin/env bash
# Rebuilds network.weights in the current folder. Run it again to resume.
# docs/training.md explains the rounds and the two files.
set -euo pipefail
games=${1:?usage: train-network.sh GAMES BENCHMARK_POSITIONS}
benchmarks=${2:?usage: train-network.sh GAMES BENCHMARK_POSITIONS}
# With glibc, huge pages make a fit faster.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1

# generate ROUND TEACHER FLAGS...
generate() {
  reversi train generate --out "round-$1" --seed "$1" --eval "$2" \
    --openings "$games" --exclude "$benchmarks" "${@:3}"
}

# learn ROUND FLAGS_AND_FOLDERS...
learn() {
  [ -e "round-$1.done" ] && return
  reversi train fit --out "round-$1.weights" --seed "$1" --epochs 1 "${@:2}"
  touch "round-$1.done"
}

generate 1 patterns --games 1200000 --depth 2 --exact 13
learn 1 --network round-1
generate 2 round-1.weights --games 1000000 --depth 2 --exact 12
learn 2 --from round-1.weights --rate 0.6 round-2
generate 3 round-2.weights --games 1190000 --depth 2 --exact 12
learn 3 --from round-2.weights --rate 0.6 round-2 round-3
generate 4 round-3.weights --games 1500000 --depth 4 --exact 14
learn 4 --from round-3.weights --rate 0.6 round-4

cp round-4.weights network.weights
