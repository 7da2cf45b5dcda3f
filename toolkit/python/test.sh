#!/usr/bin/env bash
# Builds the wheel, installs it in a virtual environment of its own, and lints and tests it.
# It needs Python with its venv module. Its arguments go to `maturin build`, as `--release` may.
set -euo pipefail
cd "$(dirname "$0")"
out=../../target/python
export PYTHONDONTWRITEBYTECODE=1

python3 -m venv "$out/venv"
PATH=$(realpath "$out/venv/bin"):$PATH
pip install --quiet --no-compile --requirement requirements-dev.txt
ruff format --no-cache --check
ruff check --no-cache
mypy --cache-dir "$out/mypy"

rm -rf "$out/wheels"
maturin build --out "$out/wheels" "$@"
pip install --quiet --force-reinstall --no-deps "$out"/wheels/*.whl
pytest --quiet -p no:cacheprovider
