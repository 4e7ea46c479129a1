name: Release

on:
  workflow_dispatch:
    inputs:
      publish:
        description: Push release/1.x, tag it and make a GitHub release
        type: boolean
        default: false

permissions:
  contents: read

concurrency: release

# Every image is Debian 12, whose glibc decides the oldest that the builds run on.
jobs:
  programs:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: php:8.2-cli-bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: make release-programs
      - uses: actions/upload-artifact@v4
        with:
          name: part-programs-${{ matrix.runner }}
          path: build/obj/release/parts

  hooks:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        php: ['8.2', '8.3', '8.4', '8.5', '8.6']
        variant: [cli, zts]
    runs-on: ${{ matrix.runner }}
    container: php:${{ matrix.php }}-${{ matrix.variant }}-bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: make release-hooks
      - uses: actions/upload-artifact@v4
        with:
          name: part-hooks-${{ matrix.runner }}-${{ matrix.php }}-${{ matrix.variant }}
          path: build/obj/release/parts

  package:
    needs: [programs, hooks]
    runs-on: ubuntu-24.04
    container: php:8.2-cli-bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git zip
      # All history, so that the new commit follows the last release.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          merge-multiple: true
          path: build/obj/release/parts
      - run: |
          git config --global --add safe.directory "$PWD"
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com"
          make release-package
          git bundle create build/obj/release/branch.bundle release/1.x
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            build/obj/release/dist
            build/obj/release/branch.bundle

  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        php: ['8.2', '8.3', '8.4', '8.5', '8.6']
        variant: [cli, zts]
    runs-on: ${{ matrix.runner }}
    container: php:${{ matrix.php }}-${{ matrix.variant }}-bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends unzip
      - uses: actions/download-artifact@v4
        with:
          name: release
      # The images have no Valgrind, so Tally could not compile a build that the archive lacks.
      - run: |
          unzip -q dist/tally-[0-9]*.zip -d tally
          php tally/bin/tally init
          php tally/bin/tally run --accept
          php tally/bin/tally run --strict
          php tally/bin/tally load --phase=100ms --max-connections=2

  publish:
    if: inputs.publish
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/obj/release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git fetch build/obj/release/branch.bundle release/1.x:release/1.x
          tag=v$(unzip -p build/obj/release/dist/tally-[0-9]*.zip composer.json | jq -r .version)
          git tag "$tag" release/1.x
          git push --atomic origin release/1.x "$tag"
          gh release create "$tag" --verify-tag --notes-file CHANGELOG.md build/obj/release/dist/*
