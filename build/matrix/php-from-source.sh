#!/bin/sh
# Compiles Debian's PHP source into a folder, with the extensions that the tests use.
set -eu

if [ $# -lt 1 ]; then
	echo "Usage: $0 <folder> [<option of configure>...]" >&2
	exit 2
fi

prefix=$(realpath -m -- "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Package lists of its own, so that the system's need no deb-src line.
mkdir -p lists/partial
# shellcheck disable=SC2016 # apt's variables
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Created-By: Packages' | sort -u >sources.list
apt() {
	apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists" \
		-o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}
apt update
apt source --download-only "php$(php -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;')"
tar -xf php*.orig.tar.xz --strip-components=1

./configure --quiet --prefix="$prefix" --with-config-file-path="$prefix/etc" --disable-all --disable-cgi --disable-phpdbg \
	--enable-ctype --enable-dom --enable-filter --enable-mbstring --disable-mbregex --enable-opcache --enable-pcntl --enable-phar \
	--enable-posix --enable-simplexml --enable-tokenizer --enable-xml --enable-xmlwriter --with-iconv --with-libxml \
	--enable-pdo --with-pdo-sqlite "$@"
make -s -j"$(nproc)" install >/dev/null
mkdir -p "$prefix/etc"
echo zend_extension=opcache >"$prefix/etc/php.ini"
