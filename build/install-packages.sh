#!/bin/sh
# Installs the Debian packages that Tally needs to build and run; with --dev, also those of its tests and linters;
# with --all, those of the release, the test matrix and the fuzzers too.
set -eu

case ${1:-} in
'' | --dev | --all) ;;
*)
	echo "Usage: $0 [--dev | --all]" >&2
	exit 2
	;;
esac

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
	[ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# A PHP that is already there decides the version, so that no second one is installed beside it.
php=php$(php -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;' 2>/dev/null || true)
packages="gcc libc6-dev make pkg-config autoconf valgrind libuv1-dev libjansson-dev libsqlite3-dev $php-cli $php-dev $php-mbstring"
test_extensions=
if [ "${1:-}" = --all ]; then
	packages="$packages zip mmdebstrap bubblewrap rsync qemu-user-static gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
	packages="$packages libxml2-dev xz-utils clang libclang-rt-dev"
fi
if [ -n "${1:-}" ]; then
	packages="$packages composer git unzip clang-format clang-tidy shellcheck zsh fish chromium $php-xml"
	test_extensions='xdebug pcov apcu'
fi

# Debian has neither actionlint, which checks the workflow of "tally init", nor PHP 8.5. The tests look in these folders.
from_conda_forge() {
	folder=$(cd "$(dirname "$0")" && pwd)/obj/$1
	[ -d "$folder/bin" ] || micromamba create -q -y -p "$folder" -c conda-forge "$2"
}

if [ -n "${1:-}" ] && command -v micromamba >/dev/null; then
	command -v actionlint >/dev/null || from_conda_forge actionlint actionlint
	from_conda_forge php-8.5 php=8.5
fi

missing=
to_disable=
for package in $packages; do
	is_installed "$package" || missing="$missing $package"
done
for extension in $test_extensions; do
	if ! is_installed "$php-$extension"; then
		missing="$missing $php-$extension"
		to_disable="$to_disable $extension"
	fi
done

if [ -z "$missing" ]; then
	echo 'All packages are installed.'
	exit 0
fi

as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

# Debian enables what it installs, which would slow every PHP on the machine. The tests load these themselves.
for extension in $to_disable; do
	as_root phpdismod "$extension"
done
