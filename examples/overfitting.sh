#!/usr/bin/env bash
# Does a tree that is evolved against one opponent overfit? Needs `reversi` and `jq`.
# Prints mean shares of the points over the seeds, each with its standard error.
set -euo pipefail
seeds=${1:-10}
tree=$(mktemp)
trap 'rm -f "$tree"' EXIT
stand_in=engine:depth=1,eval=fitted,book=off

# share OPPONENT FLAGS...
share() {
  reversi match "expr:$tree" "$@" --games 200 --hash 0 --json 2>/dev/null | jq -s 'last.share'
}

# row NAME EVOLVE_FLAGS...
row() {
  for seed in $(seq "$seeds"); do
    reversi evolve --out "$tree" --seed "$seed" "${@:2}" >/dev/null
    echo "[$(share "$stand_in" --opening-moves 0), $(share "$stand_in"), $(share greedy), $(share random),
      $(share gain:depth=3), $(share engine:depth=1,eval=classic,book=off)]"
  done | jq -rs --arg name "$1" '
    def cell: (add / length) as $mean
      | (map(pow(. - $mean; 2)) | add / length / ([length - 1, 1] | max) | sqrt) as $error
      | "\(100 * $mean | round) ± \(100 * $error | round)";
    "| \($name) | \(transpose | map(cell) | join(" | ")) |"'
}

echo "| Trained against | Stand-in, from the start | Stand-in | greedy | random | gain:depth=3 | classic at depth 1 |"
echo "|---|---|---|---|---|---|---|"
row "The stand-in" --opponent "6:$stand_in"
row "greedy" --opponent 6:greedy
row "random" --opponent 6:random
row "All three, no penalty" --variance-penalty 0
row "All three, penalty 5"
