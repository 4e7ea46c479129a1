tally:
  # The numbers belong to one system and one PHP. After changing the image, accept them with --rebaseline.
  image: php:@PHP@-cli-bookworm
  variables:
    PROJECT_DIRECTORY: './@PREFIX@'
    COMPOSER_ALLOW_SUPERUSER: '1'
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends git unzip@BUILD_PACKAGES@
    - curl -fsSL -o /usr/local/bin/composer https://getcomposer.org/download/latest-2.x/composer.phar
    - chmod +x /usr/local/bin/composer
    - cd "$PROJECT_DIRECTORY"
    - |
      @INSTALL@
  script:
    - >-
      @TALLY@ run --output=tmp/tally-results
      --report=junit:tmp/tally-junit.xml --report=gitlab:tmp/tally-quality.json
  artifacts:
    when: always
    paths:
      - '@PREFIX@tmp/tally-results'
    reports:
      junit: '@PREFIX@tmp/tally-junit.xml'
      codequality: '@PREFIX@tmp/tally-quality.json'
