# make [codspeed]  builds the engine, the orchestrator and the extension into codspeed/<platform>/
# make generator   builds the load generator beside them, which needs libcurl
# make test        runs the C tests and PHPUnit (options in PHPUNIT_FLAGS)
# make lint        checks formatting and runs the analysers; make format repairs the formatting
# make fuzz        runs each fuzz target for ten minutes (see build/fuzz.mk)
# make memcheck    runs the examples under Memcheck
# make soak        counts 20,000 cases in one go, and a small suite 100 times
# make release     builds the package that needs no compiler (see docs/releasing.md)
# make bench       times Tally beside the reference recipe (options in BENCH_FLAGS)
# make bench-scale times list, compare and accept on 10,000 cases (SHAPES picks some of the suites)
# make bench-phpbench times a PHPBench suite on two sides (PHPBENCH names the real program)
# make bench-history times recording, history and graph on a large store (BENCH_FLAGS=--generate only makes it)
# make bench-load  sets "tally load" beside wrk, on nginx with PHP-FPM
# make bench-timing counts the wrong verdicts of "tally time --against" (options in BENCH_FLAGS)
#
# PHP=<binary> picks the PHP. DEVELOPER=1 makes warnings errors.
# All paths here are relative, so the package may lie in a folder whose name make could not handle.

PHP ?= php
export PHP
MAKEFLAGS += --no-print-directory

describe = $(or $(shell '$(PHP)' build/describe.php $(1)),$(error Cannot tell the $(1) for $(PHP)))

BUILDS := $(call describe,programs output)
HOOKS := $(call describe,hooks output)
GENERATOR := $(BUILDS)/tally-load
OBJ := build/obj
SANITIZED := $(OBJ)/sanitized

# What tests and benchmarks record stays out of the user's history.
export XDG_DATA_HOME := $(CURDIR)/$(OBJ)/data

# The orchestrator is most of any build, so it takes all cores unless make was given a number.
CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)")

# ParaTest runs PHPUnit's classes side by side, one to a core.
PHPUNIT = '$(PHP)' vendor/bin/paratest
QUICK_TESTS := --exclude-group=slow --exclude-group=release
PHPUNIT_FLAGS ?= $(QUICK_TESTS) --exclude-group=exactness

# Taken before anything is compiled, so that a source edited meanwhile leaves the stamp out of date.
# A copy that the launcher makes for another part has no engine.
ifneq ($(wildcard codspeed/Makefile),)
PROGRAMS_HASH := $(call describe,programs hash)
endif

.PHONY: codspeed programs hooks generator forget-release test test-c test-php test-slow test-sanitized memcheck soak bench bench-scale bench-history bench-load bench-timing bench-phpbench clean

codspeed: programs hooks

# The launcher would take the builds of a release without a look at the sources.
forget-release:
	@test ! -f $(BUILDS)/release.json || rm -rf $(BUILDS)

programs: forget-release
	@grep -qsx $(PROGRAMS_HASH) $(BUILDS)/programs.stamp || rm -f $(BUILDS)/programs.stamp
	@$(MAKE) -s -C codspeed OUT=../$(BUILDS) OBJ=../$(OBJ)/engine
	@$(MAKE) $(CORES) -s -C orchestrator OUT=../$(BUILDS) OBJ=../$(OBJ)/orchestrator
	@test -f $(BUILDS)/programs.stamp || echo $(PROGRAMS_HASH) >$(BUILDS)/programs.stamp

hooks: forget-release
	@hash=$(call describe,hooks hash); \
	test -f $(HOOKS) && grep -qsx $$hash $(HOOKS).stamp || { \
		rm -f $(HOOKS).stamp && \
		sh build/build-tally-hooks.sh $(HOOKS) $(OBJ)/$(basename $(notdir $(HOOKS))) && \
		echo $$hash >$(HOOKS).stamp; }

generator: forget-release
	@hash=$(call describe,generator hash); \
	grep -qsx $$hash $(GENERATOR).stamp || rm -f $(GENERATOR).stamp; \
	$(MAKE) $(CORES) -s -C generator OUT=../$(BUILDS) OBJ=../$(OBJ)/generator && \
	{ test -f $(GENERATOR).stamp || echo $$hash >$(GENERATOR).stamp; }

vendor/autoload.php: composer.json
	composer update --no-interaction --no-progress
	@touch $@

test: test-c test-php

test-c:
	@$(MAKE) -s -C codspeed check OUT=../$(BUILDS) OBJ=../$(OBJ)/engine
	@$(MAKE) $(CORES) -s -C orchestrator check OUT=../$(BUILDS) OBJ=../$(OBJ)/orchestrator
	@$(MAKE) $(CORES) -s -C generator check OBJ=../$(OBJ)/generator

test-php: codspeed generator vendor/autoload.php
	$(PHPUNIT) $(PHPUNIT_FLAGS)

test-slow:
	@$(MAKE) test-php PHPUNIT_FLAGS='--group=slow --group=exactness'

# The set-up tests make builds of their own, so they would learn nothing here.
# The objects are those of the C tests.
test-sanitized: codspeed generator vendor/autoload.php
	@$(MAKE) $(CORES) -s -C orchestrator SANITIZE=1 OUT=../$(SANITIZED) OBJ=../$(OBJ)/orchestrator/checked
	@$(MAKE) $(CORES) -s -C generator SANITIZE=1 OUT=../$(SANITIZED) OBJ=../$(OBJ)/generator/checked
	@rm -rf $(SANITIZED)/engine && cp -R $(BUILDS)/engine $(SANITIZED)/engine
	TALLY_BUILDS="$$PWD/$(SANITIZED)" $(PHPUNIT) --exclude-group=setup $(PHPUNIT_FLAGS)

memcheck: codspeed
	@build/memcheck.sh $(BUILDS)

soak: codspeed vendor/autoload.php
	'$(PHP)' vendor/bin/phpunit tests/Limits/Soak.php

bench: codspeed vendor/autoload.php
	@'$(PHP)' benchmarks/run.php $(BENCH_FLAGS)

bench-scale: codspeed vendor/autoload.php
	@'$(PHP)' benchmarks/scale.php $(SHAPES)

bench-phpbench: codspeed vendor/autoload.php
	@'$(PHP)' benchmarks/side-by-side.php '$(PHPBENCH)'

bench-history: codspeed vendor/autoload.php
	@$(MAKE) -s -C orchestrator OBJ=../$(OBJ)/orchestrator ../$(OBJ)/orchestrator/fill-history
	@'$(PHP)' benchmarks/history.php $(BENCH_FLAGS)

bench-load: codspeed generator vendor/autoload.php
	@'$(PHP)' benchmarks/load.php

bench-timing: codspeed vendor/autoload.php
	@'$(PHP)' benchmarks/timing.php $(BENCH_FLAGS)

clean:
	rm -rf $(OBJ) codspeed/linux-*

# The launcher builds from a copy of the package that leaves these files out.
-include build/lint.mk build/matrix.mk
-include build/fuzz.mk build/release.mk
