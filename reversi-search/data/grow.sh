#!/usr/bin/env bash
# Rebuilds openings.book in the current folder. docs/book.md explains it.
# Run it again to go on after an interruption.
set -euo pipefail
games=${1:?usage: grow.sh GAMES}

# step NAME ARGUMENTS...
step() {
  [ -e "$1.done" ] && return
  reversi book "${@:2}" --book openings.book
  touch "$1.done"
}

step played build --level 22 --moves 32 --min-games 5 "$games"
step likely deepen --level 26 --move-cost 0.2 --searches 20000
step broad grow --level 26 --move-cost 0.2 --positions 85000
step drawn grow --level 24 --play-out --positions 97000
step deep deepen --level 28 --move-cost 0.2 --searches 17000
