# For a tag such as v0.1.0: builds an archive for each system and the one-line installers, and drafts a release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

defaults:
  run:
    shell: bash

env:
  REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
  TAG: ${{ github.ref_name }}

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: cargo install cargo-dist --locked --version 0.34.0
      - run: tools/name-repository "$REPOSITORY"
      - run: |
          dist build --tag "$TAG" --artifacts=local --target=${{ matrix.target }} --output-format=json >manifest.json
          mv manifest.json target/distrib/${{ matrix.target }}-dist-manifest.json
      - name: Draw with the program that was built
        run: |
          target/${{ matrix.target }}/dist/sketch render pendulum -o pendulum.png --frames 90 --seed 7
          target/${{ matrix.target }}/dist/sketch render pendulum -o pendulum.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/distrib/*.*

  release:
    needs: archive
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo install cargo-dist --locked --version 0.34.0
      - run: tools/name-repository "$REPOSITORY"
      - uses: actions/download-artifact@v4
        with:
          path: target/distrib
          merge-multiple: true
      - run: dist build --tag "$TAG" --artifacts=global
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          address="$REPOSITORY/releases/download/$TAG"
          cat >notes.md <<END
          On macOS or Linux:

              curl -LsSf $address/sketch-installer.sh | sh

          On Windows:

              powershell -ExecutionPolicy Bypass -c "irm $address/sketch-installer.ps1 | iex"
          END
          gh release create "$TAG" --draft --notes-file notes.md target/distrib/sketch-*.*
