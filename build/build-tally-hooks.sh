#!/bin/sh
# Builds the tally_hooks extension for the PHP named by $PHP, by default the one on the PATH.
# A work folder, if given, is kept, which saves the next build the slow configure step.
set -eu

if [ $# -lt 1 ] || [ $# -gt 2 ]; then
	echo "Usage: [PHP=<binary>] $0 <target.so> [<work folder>]" >&2
	exit 2
fi

target=$1
home=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
php=${PHP:-php}
phpize=$("$php" "$home/build/describe.php" phpize)
php_config=$("$php" "$home/build/describe.php" php-config)

# phpize and libtool do not quote paths.
is_plain() {
	[ -z "$(printf %s "$1" | LC_ALL=C tr -d 'A-Za-z0-9/._+-')" ]
}

work=
if [ $# -eq 2 ]; then
	mkdir -p -- "$2"
	work=$(CDPATH='' cd -- "$2" && pwd -P)
fi
if [ -z "$work" ] || ! is_plain "$work"; then
	is_plain "${TMPDIR:-}" || TMPDIR=/tmp
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	trap 'exit 1' HUP INT TERM
fi

# The copy keeps the package's layout, because the extension includes a header of the engine's.
mkdir -p "$work/ext/tally_hooks" "$work/codspeed"
cp -R "$home/ext/tally_hooks/." "$work/ext/tally_hooks"
cp "$home/codspeed/requests.h" "$work/codspeed"
chmod -R u+w "$work"

(
	cd -P "$work/ext/tally_hooks"
	export TMPDIR="$work"
	unset MAKEFLAGS MFLAGS
	configuration=$(echo "$PWD $php_config ${CC:-}" && "$php_config" --version && cat config.m4)
	if [ ! -f configured ] || [ "$configuration" != "$(cat configured)" ]; then
		rm -f configured
		WARNINGS=none "$phpize" >/dev/null
		./configure --quiet --enable-tally-hooks --with-php-config="$php_config"
		printf '%s\n' "$configuration" >configured
	fi
	# Make would regenerate a header that seems older than its stub, with a parser that it downloads.
	find . -name '*_arginfo.h' -exec touch {} +
	warnings=
	[ "${DEVELOPER:-}" != 1 ] || warnings='-Wall -Wextra -Wno-unused-parameter -Werror'
	make -s -j"$(nproc)" ${warnings:+"EXTRA_CFLAGS=$warnings"} >/dev/null
)

built=$work/ext/tally_hooks/modules/tally_hooks.so
"$php" -n -d "extension=$built" -r 'exit(extension_loaded("tally_hooks") ? 0 : 1);'

# Writing over a library crashes the processes that have it loaded.
mkdir -p -- "$(dirname -- "$target")"
cp -- "$built" "$target.$$"
mv -f -- "$target.$$" "$target"
echo "Built $target"
