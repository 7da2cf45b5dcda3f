#!/usr/bin/env bash
# Builds the page and serves it on localhost: examples/web/run.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")"
./build.sh
exec npx sirv dist --dev --host localhost --port "${1:-8080}"
