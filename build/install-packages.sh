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
packages="$packages libcurl4-openssl-dev libssl-dev"
test_extensions=
servers=
if [ "${1:-}" = --all ]; then
	packages="$packages zip dpkg-dev mmdebstrap bubblewrap rsync qemu-user-static gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
	packages="$packages libxml2-dev xz-utils clang libclang-rt-dev"
fi
if [ -n "${1:-}" ]; then
	packages="$packages composer git unzip clang-format clang-tidy shellcheck zsh fish chromium $php-xml"
	packages="$packages nginx-light $php-fpm postgresql $php-sqlite3 $php-pgsql php-laravel-framework"
	packages="$packages wrk sysbench fio iproute2 openssl"
	test_extensions='xdebug pcov apcu'
	servers="nginx $php-fpm postgresql"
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

# Debian starts the servers that it installs, and nginx listens on every address. The tests start their own.
policy=/usr/sbin/policy-rc.d
new_servers=
for server in $servers; do
	[ -e "/etc/init.d/$server" ] || new_servers="$new_servers $server"
done

switch_off_new_servers() {
	for server in $new_servers; do
		[ -e "/etc/init.d/$server" ] || continue
		as_root update-rc.d "$server" disable
		# The machine may have a policy of its own that let it start.
		as_root service "$server" stop >/dev/null || true
	done
	[ -z "$is_own_policy" ] || as_root rm "$policy"
}

is_own_policy=
trap switch_off_new_servers EXIT
trap 'exit 1' HUP INT TERM
if [ -n "$new_servers" ] && [ ! -e "$policy" ]; then
	is_own_policy=yes
	as_root tee "$policy" >/dev/null <<-SCRIPT
		#!/bin/sh
		# Only while Tally installs its packages.
		for server in $new_servers; do
			case " \$* " in *" \$server "* | *" \$server.service "*) exit 101 ;; esac
		done
	SCRIPT
	as_root chmod 755 "$policy"
fi

as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

# Debian enables what it installs, which would slow every PHP on the machine. The tests load these themselves.
for extension in $to_disable; do
	as_root phpdismod "$extension"
done
