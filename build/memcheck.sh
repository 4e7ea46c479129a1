#!/bin/sh
# Runs the examples with the orchestrator and with PHP under Valgrind's Memcheck. Fails on any report.
# Usage: build/memcheck.sh <folder of the builds>, from the top of the repository.
set -eu

builds=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
mkdir "$work/builds"
cp -R "$builds/engine" "$work/builds/"

# The launcher hands over to this in place of the orchestrator.
cat >"$work/builds/tally" <<'SCRIPT'
#!/bin/sh
exec valgrind -q --vgdb=no --log-file="$MEMCHECK_LOGS/%p" $MEMCHECK_OPTIONS "$MEMCHECK_PROGRAM" "$@"
SCRIPT
chmod +x "$work/builds/tally"

# Memcheck sees the bounds of PHP's blocks only if they come from malloc(), and cannot follow the code of PCRE's JIT.
# That goes off in an ini file, since the suite process uses patterns before it has read tally.php.
mkdir "$work/ini"
echo 'pcre.jit=0' >"$work/ini/memcheck.ini"
export PHP_INI_SCAN_DIR="${PHP_INI_SCAN_DIR:-}:$work/ini"
cat >"$work/tally.php" <<'SCRIPT'
<?php return (require 'examples/tally.php')
	->withEnvironmentVariables(['PATH', 'USE_ZEND_ALLOC', 'ZEND_DONT_UNLOAD_MODULES'])
	->withTimeLimits(native: 300, counted: 300);
SCRIPT

export TALLY_BUILDS="$work/builds" MEMCHECK_PROGRAM="$builds/tally" MEMCHECK_LOGS="$work/logs" MEMCHECK_OPTIONS

# Takes the least number of processes that must have been watched, then Tally's arguments. No expected numbers go by
# the name "memcheck", so that the command fails only if a case is not measured.
check() {
	least=$1
	shift
	mkdir "$MEMCHECK_LOGS"
	status=0
	"${PHP:-php}" bin/tally "$@" --config="$work/tally.php" >"$work/output" 2>&1 || status=$?
	watched=$(find "$MEMCHECK_LOGS" -type f | wc -l)
	if grep -rh . "$MEMCHECK_LOGS" || [ "$status" -ne 0 ] || [ "$watched" -lt "$least" ]; then
		cat "$work/output"
		echo "memcheck: tally $1 failed, with exit code $status and $watched processes watched" >&2
		exit 1
	fi
	echo "memcheck: tally $1 is clean in $watched processes ($MEMCHECK_OPTIONS)"
	rm -r "$MEMCHECK_LOGS"
}

cases=$(env -u TALLY_BUILDS "${PHP:-php}" bin/tally list examples --config="$work/tally.php" | wc -l)

MEMCHECK_OPTIONS='--leak-check=full --child-silent-after-fork=yes'
check 1 run --on=memcheck --output="$work/results" --table
check 1 accept "$work/results" --dry-run
check 1 time --verify --detail --scaling --save="$work/times" --report="json:$work/report"

# The extension leaves blocks unfreed on purpose, to settle the heap, so these look for bad accesses alone.
MEMCHECK_OPTIONS='--leak-check=no --trace-children=yes --trace-children-skip=*/tally-engine,*/git'
export ZEND_DONT_UNLOAD_MODULES=1
for USE_ZEND_ALLOC in 0 1; do
	export USE_ZEND_ALLOC
	check "$cases" run --on=memcheck
	check "$cases" time --warmup=0 --calls=2 --samples=1
done
