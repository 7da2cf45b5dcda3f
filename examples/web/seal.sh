#!/usr/bin/env bash
# Writes the service worker that keeps a folder's files for use offline: seal.sh FOLDER
set -euo pipefail
folder=$(cd "${1:?usage: seal.sh FOLDER}" && pwd)
cd "$(dirname "$0")"

rm -f "$folder/service-worker.js"
files=$(cd "$folder" && node -p '
  const hash = (name) => require("crypto").hash("sha256", fs.readFileSync(name), "base64");
  JSON.stringify(Object.fromEntries(fs.readdirSync(".").map((name) => [name, "sha256-" + hash(name)])))')
npx esbuild service-worker/main.ts --bundle --log-level=warning --define:FILES="$files" \
  --outfile="$folder/service-worker.js"
