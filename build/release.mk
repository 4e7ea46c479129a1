# See docs/releasing.md.

RELEASE_MACHINES ?= $(shell uname -m)
RELEASE_PHPS ?= $(PHP)

.PHONY: release release-programs release-hooks release-package test-release

release:
	@rm -rf $(OBJ)/release/parts
	@$(MAKE) release-programs release-hooks
	@$(MAKE) release-package

# One after the other, since they share their downloads.
release-hooks: | $(filter release-programs,$(MAKECMDGOALS))

release-programs:
	@for machine in $(RELEASE_MACHINES); do sh build/release/programs.sh $$machine || exit; done

release-hooks:
	@for php in $(RELEASE_PHPS); do PHP=$$php sh build/release/hooks.sh || exit; done

release-package:
	@sh build/release/package.sh

test-release: vendor/autoload.php
	sh build/release/minimal-root.sh $(OBJ)/release/root
	'$(PHP)' vendor/bin/phpunit --group=release
