#!/usr/bin/env bash
# Builds and lints the page, and drives it in Chromium. CHROMIUM may name the browser's program.
# If FIREFOX names one, that takes its place.
set -euo pipefail
cd "$(dirname "$0")"

if [ -z "${FIREFOX:-}" ] && ! CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)}; then
  echo "error: Chromium is missing; install it, or set CHROMIUM to its program" >&2
  exit 1
fi
export CHROMIUM

./build.sh
npx eslint .
npx prettier --check .
# The tests compare the page's scores with those of the command.
if [ -z "${REVERSI:-}" ]; then
  cargo build -p reversi-cli
  export REVERSI=${CARGO_TARGET_DIR:-$PWD/../../target}/debug/reversi
fi
node --test tests/page.test.js
