# The tests on other PHPs and on aarch64. What is fetched or compiled for them is kept in $(MATRIX).

MATRIX := $(OBJ)/matrix
COMBINATIONS := 8.4 8.5 zts debug aarch64

# The set-up tests are about the machine rather than the PHP.
MATRIX_FLAGS := $(QUICK_TESTS) --exclude-group=setup
# An emulated engine takes a minute to start, so these are only the tests that depend most on the processor.
EMULATED_FLAGS := --filter='AgreesWithCallgrind|TakesTheStepsInOrder|DoNotDependOnJobs|TotalsAreRight.*interpreted|NativeProfiles'

.PHONY: test-matrix $(COMBINATIONS:%=test-on-%)

test-matrix: vendor/autoload.php
	@$(MAKE) -k -j1 $(COMBINATIONS:%=test-on-%) test-release

test-on-8.4: $(MATRIX)/amd64 vendor/autoload.php
	build/matrix/in-root.sh $< make -o vendor/autoload.php test-php PHPUNIT_FLAGS="$(MATRIX_FLAGS)"

# The programs are a release's, of the last commit: an emulated compiler would take ten times as long.
test-on-aarch64: $(MATRIX)/arm64 vendor/autoload.php
	$(MAKE) release-programs RELEASE_MACHINES=aarch64
	rsync --archive --delete $(OBJ)/release/parts/linux-aarch64/ $</programs
	build/matrix/in-root.sh $< make hooks
	build/matrix/in-root.sh $< env TALLY_BUILDS=/programs TEST_SECONDS=1800 vendor/bin/paratest $(EMULATED_FLAGS)

test-on-8.5: $(OBJ)/php-8.5/bin/php
test-on-zts: $(MATRIX)/zts/bin/php
test-on-debug: $(MATRIX)/debug/bin/php
test-on-8.5 test-on-zts test-on-debug:
	PATH="$$PWD/$(<D):$$PATH" $(MAKE) test-php PHP=php PHPUNIT_FLAGS="$(MATRIX_FLAGS)"

$(MATRIX)/amd64 $(MATRIX)/arm64: build/matrix/debian-root.sh
	build/matrix/debian-root.sh $@ $(@F)

$(MATRIX)/zts/bin/php $(MATRIX)/debug/bin/php: $(MATRIX)/%/bin/php:
	build/matrix/php-from-source.sh $(MATRIX)/$* --enable-$*
