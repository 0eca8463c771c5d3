# A tag such as v0.2.0 makes a draft release with an archive and a Python wheel for each system. Run by
# hand, it builds and checks the same files, and leaves them as the run's artifacts.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  prepare:
    runs-on: ubuntu-24.04
    outputs:
      signature: ${{ steps.bench.outputs.signature }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - name: Check that the tag is the crate's version
        if: github.event_name == 'push'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: scripts/check/package --debug
      - name: Build the engine for static sites
        run: |
          scripts/build-site target/site
          cp target/site/gorgon.wasm .
      - id: bench
        run: echo "signature=$(target/release/gorgon bench | tail -n 1 | cut -d' ' -f1)" >>"$GITHUB_OUTPUT"
      - run: scripts/release/notices
      - uses: actions/upload-artifact@v7
        with:
          name: common
          path: |
            gorgon.wasm
            LICENSE-THIRD-PARTY

  build:
    needs: prepare
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86-64, target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { name: linux-arm64, target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { name: macos-x86-64, target: x86_64-apple-darwin, os: macos-15-intel }
          - { name: macos-arm64, target: aarch64-apple-darwin, os: macos-latest }
          - { name: windows-x86-64, target: x86_64-pc-windows-msvc, os: windows-latest }
          - { name: windows-arm64, target: aarch64-pc-windows-msvc, os: windows-11-arm }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      GORGON: target/${{ matrix.target }}/dist/gorgon${{ startsWith(matrix.name, 'windows') && '.exe' || '' }}
      SIGNATURE: ${{ needs.prepare.outputs.signature }}
      # So that Windows needs no Visual C++ runtime installed.
      RUSTFLAGS: ${{ startsWith(matrix.name, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: common
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      # A program needs the glibc that it was linked with, and Zig can link with an old one.
      - name: Build for Linux
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild 'maturin[zig]'
          cargo zigbuild --locked --profile dist --target "$TARGET.2.28"
          maturin build --profile dist --target "$TARGET" --zig --compatibility manylinux_2_28 --out dist
      - name: Build for macOS or Windows
        if: runner.os != 'Linux'
        run: |
          pip install maturin
          cargo build --locked --profile dist --target "$TARGET"
          maturin build --profile dist --target "$TARGET" --out dist
      - name: Check the program on its own system
        run: |
          "$GORGON" bench | grep "^$SIGNATURE nodes"
          python scripts/check/port "$GORGON" "$GORGON"
      - name: Check the wheel
        run: |
          pip install dist/*.whl
          python -m gorgon bench | grep "^$SIGNATURE nodes"
          python -m zipfile --list dist/*.whl | grep LICENSE-THIRD-PARTY
      - run: python scripts/release/archive "$GORGON" gorgon.wasm dist/gorgon-${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.name }}
          path: dist

  draft:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gorgon* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." gorgon* SHA256SUMS
