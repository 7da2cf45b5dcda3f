#!/usr/bin/env bash
# Rebuilds network.weights in the current folder. Run it again to resume.
# docs/training.md explains the rounds and the two files.
set -euo pipefail
games=${1:?usage: train-network.sh GAMES BENCHMARK_POSITIONS}
benchmarks=${2:?usage: train-network.sh GAMES BENCHMARK_POSITIONS}
shapes=$(dirname "$0")/network.shapes
# With glibc, huge pages make a fit faster.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1

# generate SEED TEACHER FLAGS...
generate() {
  reversi train generate --out "data-$1" --seed "$1" --eval "$2" \
    --openings "$games" --exclude "$benchmarks" "${@:3}"
}

# learn ROUND EPOCHS FLAGS_AND_FOLDERS...
learn() {
  [ -e "round-$1.done" ] && return
  reversi train fit --out "round-$1.weights" --seed "$1" --epochs "$2" "${@:3}"
  touch "round-$1.done"
}

# polish ROUND EPOCHS RATE FOLDERS...
polish() {
  learn "$1" "$2" --from "round-$(($1 - 1)).weights" --shapes "$shapes" --rate "$3" --no-calibration "${@:4}"
}

# calibrate ROUND FOLDERS...
# The fit's own, quick calibration is rough enough to cost what a round gains.
calibrate() {
  [ -e "round-$1.calibrated" ] && return
  reversi train calibrate --weights "round-$1.weights" --positions 30000 --depth 7 --seed "$1" "${@:2}"
  touch "round-$1.calibrated"
}

# refine ROUND RATE GAMES_FOR_LEAVES THEIR_DEPTH WHOLE_GAMES THEIR_DEPTH
refine() {
  local teacher="round-$(($1 - 1)).weights"
  [ -e "round-$1.calibrated" ] && return
  generate "${1}0" "$teacher" --games "$3" --depth "$4" --exact $(($4 + 9)) --leaves 40
  generate "${1}1" "$teacher" --games "$5" --depth "$6" --exact $(($6 + 10))
  polish "$1" 1 "$2" "data-${1}0" "data-${1}1"
  calibrate "$1" "data-${1}0" "data-${1}1"
}

generate 1 patterns --games 1200000 --depth 2 --exact 13
learn 1 1 --network data-1
generate 2 round-1.weights --games 1000000 --depth 2 --exact 12
learn 2 1 --from round-1.weights --rate 0.6 data-2
generate 3 round-2.weights --games 1190000 --depth 2 --exact 12
learn 3 1 --from round-2.weights --rate 0.6 data-2 data-3
generate 4 round-3.weights --games 1500000 --depth 4 --exact 14
learn 4 1 --from round-3.weights --rate 0.6 data-4
refine 5 0.45 72000 2 400000 2
refine 6 0.4 125000 2 600000 2
refine 7 0.35 200000 2 700000 2
refine 8 0.3 400000 2 1000000 2
refine 9 0.25 200000 4 400000 4
generate 100 round-9.weights --games 150000 --depth 4 --exact 13 --leaves 40
generate 101 round-9.weights --games 600000 --depth 6 --exact 16
generate 102 round-9.weights --games 100000 --depth 2 --exact 13 --leaves 40 --from-move 28
polish 10 2 0.35 data-100 data-101 data-102
# On leaves, calibration would make the scores of real games 3% too large.
calibrate 10 data-101
generate 111 round-10.weights --games 400000 --depth 8 --exact 18
polish 11 1 0.25 data-100 data-101 data-102 data-111
calibrate 11 data-111

cp round-11.weights network.weights
