# Builds the archives and wheels, and tries each wheel on its own system. A tag also puts them in a draft release, which
# a person publishes.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: "1.95"
  MACOSX_DEPLOYMENT_TARGET: "11.0"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old glibc lets the binary start on old systems.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          # MinGW's build needs no Visual C++ runtime.
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04, suffix: .exe }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - if: contains(matrix.target, 'windows')
        run: tools/install-packages gcc-mingw-w64-x86-64
      - run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target "$TARGET"
          rustup default "$RUST_VERSION"
      - run: cargo build --release --locked --target "$TARGET" --bin batchlab
      - run: tools/package "target/$TARGET/release/batchlab${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v5
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - run: pip install --no-index --find-links dist batchlab
      - run: tools/try-installed batchlab

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { merge-multiple: true }
      - name: The tag must name the version that was built
        run: ls "batchlab-${GITHUB_REF_NAME#v}"-*
      - run: sha256sum batchlab-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes batchlab-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
