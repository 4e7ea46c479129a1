# Formatters and analysers. Each file that clang-tidy reads is a target, so that they run side by side.

C_FILES := $(shell find build/matrix codspeed ext generator orchestrator tests/c -name '*.[ch]' ! -name '*_arginfo.h' 2>/dev/null)
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(filter-out tests/%,$(C_FILES))))
# Huge pages suit the analyser, which walks a large graph.
TIDY = GLIBC_TUNABLES=glibc.malloc.hugetlb=1 clang-tidy --quiet --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics

# Asked once for each folder, and only when needed.
cflags_of = $(or $(CFLAGS_OF_$(1)),$(eval CFLAGS_OF_$(1) := $$(shell $(MAKE) -s -C $(1) print-cflags))$(CFLAGS_OF_$(1)))

.PHONY: lint lint-c-format lint-php-format lint-php-types lint-shell format $(TIDY_TARGETS)

lint: vendor/autoload.php
	@$(MAKE) -k -j"$$(nproc)" --output-sync lint-php-types lint-php-format lint-c-format lint-shell $(TIDY_TARGETS)

lint-c-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-php-format:
	@'$(PHP)' vendor/bin/phpcs -q
	@'$(PHP)' vendor/bin/phpcs -q --stdin-path=bin/tally.php - <bin/tally

lint-php-types:
	@'$(PHP)' vendor/bin/phpstan analyse --no-progress --memory-limit=1G

lint-shell:
	@shellcheck build/*.sh build/*/*.sh .ci/run

$(filter tidy/codspeed/% tidy/generator/% tidy/orchestrator/%,$(TIDY_TARGETS)): part = $(word 2,$(subst /, ,$@))
$(filter tidy/codspeed/% tidy/generator/% tidy/orchestrator/%,$(TIDY_TARGETS)): tidy/%:
	@cd $(part) && $(TIDY) ../$* -- $(call cflags_of,$(part))

$(filter tidy/ext/%,$(TIDY_TARGETS)): tidy/%:
	@$(TIDY) $* -- -D_GNU_SOURCE -DCOMPILE_DL_TALLY_HOOKS -Icodspeed \
		$(patsubst -I%,-isystem %,$(shell '$(call describe,php-config)' --includes))

# phpcbf exits with 1 when it has repaired everything.
format: vendor/autoload.php
	clang-format -i $(C_FILES)
	'$(PHP)' vendor/bin/phpcbf -q || test $$? -eq 1
