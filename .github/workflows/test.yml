name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --workspace --locked
      # This runner has an aarch64 CPU, so it times the NEON code beside the portable code.
      - if: runner.os == 'macOS'
        run: |
          cargo run --release --locked -p reversi-cli -- bench
          REVERSI_SIMD=portable cargo run --release --locked -p reversi-cli -- bench

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends shellcheck cppcheck parallel grhino
      - run: .ci/run

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --manifest-path toolkit/python/Cargo.toml
          manylinux: auto
      # `.ci/run` tests with NumPy 2, and this with NumPy 1.
      - run: |
          python -m pip install dist/*.whl "numpy<2" pytest gymnasium pettingzoo
          python -m pytest toolkit/python --ignore toolkit/python/tests/test_rules.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  oldest-rust-and-other-targets:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: rustup toolchain install 1.89 --profile minimal --target aarch64-unknown-linux-gnu,wasm32-unknown-unknown
      - run: rustup run 1.89 .ci/targets
