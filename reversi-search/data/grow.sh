#!/usr/bin/env bash
# Rebuilds openings.book in the current folder. docs/book.md explains it.
set -euo pipefail
games=${1:?usage: grow.sh GAMES}

reversi book grow --book openings.book --depth 17 --move-cost 0.3 --positions 10000
reversi book build --book openings.book --depth 17 --moves 24 --min-games 500 "$games"
