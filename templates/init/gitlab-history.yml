# It pushes with the job's token: turn on "Allow Git push requests to the repository" in the job token permissions.
tally-history:
  image: php:@PHP@-cli-bookworm
  needs: [tally]
  rules:
    # Only pushes to the default branch are recorded, whether or not the benchmarks passed.
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  interruptible: false
  variables:
    PROJECT_DIRECTORY: './@PREFIX@'
    COMPOSER_ALLOW_SUPERUSER: '1'
    # The graph follows the ancestry of commits, and marks their tags.
    GIT_DEPTH: '0'
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends git unzip@BUILD_PACKAGES@
    - curl -fsSL -o /usr/local/bin/composer https://getcomposer.org/download/latest-2.x/composer.phar
    - chmod +x /usr/local/bin/composer
    - cd "$PROJECT_DIRECTORY"
    - |
      @INSTALL@
  script:
    - |
      WORK=$(mktemp -d) REMOTE=$CI_REPOSITORY_URL
      @SAVE@
    - |
      tar -xf "$WORK/runs.tar" -C "$WORK"
      @TALLY@ history import "$WORK/runs" --history="$WORK/all.sqlite"
    - |
      mkdir -p "$CI_PROJECT_DIR/tally-graph"
      @TALLY@ graph --history="$WORK/all.sqlite" --output="$CI_PROJECT_DIR/tally-graph/index.html"
    - |
      # The first push has nothing to be compared with.
      if [ "$(find "$WORK/runs" -type f | wc -l)" -gt 1 ]; then
        @TALLY@ history --drift --history="$WORK/all.sqlite"
      fi
  artifacts:
    when: always
    paths: [tally-graph]

# This replaces the project's site. To agree, set the variable TALLY_PAGES to true. Until then the graph is an artifact.
tally-pages:
  image: php:@PHP@-cli-bookworm
  needs: [tally-history]
  rules:
    - if: $TALLY_PAGES == "true" && $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  script:
    - test -s tally-graph/index.html
  pages:
    publish: tally-graph
