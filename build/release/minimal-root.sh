#!/bin/sh
# Makes a Debian root file system that has only what a user of a release needs, unless it is there. Needs root.
set -eu

root=$1
[ ! -d "$root" ] || exit 0
rm -rf "$root.part"
mkdir -p "$(dirname "$root")"
mmdebstrap --quiet --variant=essential --include=php-cli,php-sqlite3,php-zip,composer,git \
	--dpkgopt=force-unsafe-io bookworm "$root.part"
mv "$root.part" "$root"
