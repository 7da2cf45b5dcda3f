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

  oldest-rust-and-other-targets:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: rustup toolchain install 1.89 --profile minimal --target aarch64-unknown-linux-gnu,wasm32-unknown-unknown
      - run: rustup run 1.89 .ci/targets
