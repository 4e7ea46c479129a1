#!/bin/sh
# Runs a command on a copy of the checkout inside a root file system. An arm64 one runs under qemu-aarch64.
set -eu

if [ $# -lt 2 ]; then
	echo "Usage: $0 <root> <command>..." >&2
	exit 2
fi

root=$(realpath -- "$1")
shift
cd "$(dirname "$0")/../.."
mkdir -p "$root/tally"
{ git ls-files --cached --others --exclude-standard && echo vendor; } |
	rsync --archive --recursive --ignore-missing-args --files-from=- . "$root/tally"

set -- bwrap --bind "$root" / --dev-bind /dev /dev --bind /proc /proc --perms 1777 --tmpfs /tmp --chdir /tally \
	--die-with-parent --clearenv --setenv PATH /usr/sbin:/usr/bin --setenv HOME /root "$@"
if [ -d "$root/usr/lib/$(uname -m)-linux-gnu" ]; then
	exec "$@"
fi
cc -static -o "$root/emulate" build/matrix/emulate.c
cp --update "$(command -v qemu-aarch64-static)" "$root/qemu-aarch64"
# From Linux 6.7 a user namespace has its own table of interpreters, so the machine's stays as it is.
exec unshare --map-root-user --mount sh -ec '
	mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
	sed "s|:[^:]*:[A-Z]*$|:/emulate:P|" /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
	exec "$@"' sh "$@"
