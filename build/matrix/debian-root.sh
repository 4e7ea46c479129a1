#!/bin/sh
# Unpacks Debian 13, with PHP 8.4 and all that builds and tests Tally, into a folder.
set -eu

if [ $# -ne 2 ]; then
	echo "Usage: $0 <folder> amd64|arm64" >&2
	exit 2
fi

root=$1
tools=base-files,base-passwd,bash,bsdutils,coreutils,dash,diffutils,findutils,gawk,git,grep,gzip,libc-bin,mount,procps,sed,tar
tools=$tools,composer,unzip,util-linux,openssl,sysbench,fio
builders=gcc,libc6-dev,make,pkgconf,autoconf,valgrind,libuv1-dev,libjansson-dev,libsqlite3-dev,libcurl4-openssl-dev,libssl-dev
php=php8.4-cli,php8.4-dev,php8.4-mbstring,php8.4-xml,php8.4-opcache,php8.4-apcu,php8.4-xdebug,php8.4-pcov,php8.4-sqlite3

rm -rf "$root.new"
mkdir -p "$(dirname "$root")"
mmdebstrap --quiet --variant=extract --architectures="$2" --include="$tools,$builders,$php" trixie "$root.new"

# Unpacking runs no package's scripts, which would take minutes in an emulator. These steps stand in for them.
(
	cd "$root.new"
	ln -s gcc usr/bin/cc
	ln -s gawk usr/bin/awk
	for tool in php phpize php-config; do
		ln -s "${tool}8.4" "usr/bin/$tool"
	done
	ln -s build-aux usr/share/libtool/config # where phpize looks if it cannot ask dpkg
	cat usr/share/ca-certificates/mozilla/*.crt >etc/ssl/certs/ca-certificates.crt
	cp usr/share/base-passwd/passwd.master etc/passwd
	cp usr/share/base-passwd/group.master etc/group
	cp usr/lib/php/8.4/php.ini-production.cli etc/php/8.4/cli/php.ini
	for module in common/ctype common/iconv common/phar common/posix common/tokenizer intl/intl mbstring/mbstring \
		opcache/opcache common/pdo sqlite3/pdo_sqlite xml/dom xml/simplexml xml/xml xml/xmlwriter; do
		cp "usr/share/php8.4-${module%/*}/$module.ini" etc/php/8.4/cli/conf.d/
	done
)
rm -rf "$root"
mv "$root.new" "$root"
