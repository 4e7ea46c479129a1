name: Benchmark history

# It takes the results of the workflow of this name, of all its shards and whether or not it passed.
on:
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]

permissions: {}

jobs:
  history:
    # Only pushes to this repository's default branch are recorded. A fork may have a branch of that name too.
    if: >-
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.head_repository.full_name == github.repository &&
      github.event.workflow_run.head_branch == github.event.repository.default_branch &&
      github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-24.04
    permissions:
      actions: read
      contents: write
    outputs:
      graph: ${{ steps.graph.outcome }}
    defaults:
      run:
        working-directory: './@PREFIX@'
    env:
      WORK: ${{ github.workspace }}/.git/tally
    steps:
      - uses: actions/checkout@v4
        with:
          # The graph follows the ancestry of commits, and marks their tags.
          fetch-depth: 0
          persist-credentials: false
      - uses: shivammathur/setup-php@v2
        with:
          php-version: '@PHP_MINOR@'
          extensions: posix
          coverage: none
@BUILD_STEP@
      - name: Install the project
        run: |
          @INSTALL@
      - uses: actions/download-artifact@v4
        with:
          pattern: tally-*
          path: '@PREFIX@tmp/tally-results'
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Import the results, and save them on the branch tally-history
        env:
          REMOTE: origin
          GH_TOKEN: ${{ github.token }}
          GIT_CONFIG_COUNT: '1'
          GIT_CONFIG_KEY_0: credential.helper
          GIT_CONFIG_VALUE_0: '!gh auth git-credential'
        run: |
          mkdir -p "$WORK"
          @SAVE@
      - name: Restore the store
        run: |
          tar -xf "$WORK/runs.tar" -C "$WORK"
          @TALLY@ history import "$WORK/runs" --history="$WORK/all.sqlite"
      - name: Draw the graph
        id: graph
        run: |
          mkdir -p tmp/tally-graph
          @TALLY@ graph --history="$WORK/all.sqlite" --output=tmp/tally-graph/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: '@PREFIX@tmp/tally-graph'
          retention-days: 30
      - name: Look for drift
        run: |
          # The first push has nothing to be compared with.
          if [ "$(find "$WORK/runs" -type f | wc -l)" -gt 1 ]; then
            @TALLY@ history --drift --history="$WORK/all.sqlite"
          fi

  publish:
    # This replaces the repository's site, which is public even if the repository is not. To agree, set the variable
    # TALLY_PAGES to true, and the source of Pages to GitHub Actions. Until then the graph is an artifact of the run.
    needs: history
    if: ${{ !cancelled() && needs.history.outputs.graph == 'success' && vars.TALLY_PAGES == 'true' }}
    runs-on: ubuntu-24.04
    concurrency: tally-pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
