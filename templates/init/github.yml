name: Benchmarks

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  tally:
    # The numbers belong to one system and one PHP. After changing either, accept them with --rebaseline.
    runs-on: ubuntu-24.04
    defaults:
      run:
        working-directory: './@PREFIX@'
    steps:
      - uses: actions/checkout@v4
      - uses: shivammathur/setup-php@v2
        with:
          php-version: '@PHP_MINOR@'
          extensions: posix
          coverage: none
@BUILD_STEP@
      - name: Install the project
        run: |
          @INSTALL@
      - name: Count the benchmarks
        run: |
          @TALLY@ run --output=tmp/tally-results
      # The accept command in the report downloads the artifacts whose names start with "tally-".
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: tally-results
          path: '@PREFIX@tmp/tally-results'
          overwrite: true
