#!/bin/sh
# Builds the programs of a release for a machine: x86_64 or aarch64. Either can be built on the other.
set -eu
# shellcheck source=build/release/common.sh
. build/release/common.sh
# shellcheck source=build/release/libcurl.sh
. build/release/libcurl.sh

# A library that is added here is linked statically, and its licence ships with the programs.
static_libraries='libuv1-dev libjansson-dev libsqlite3-dev libssl-dev libnghttp2-dev'

machine=$1
# shellcheck disable=SC2086 # a list of words
unpack_libraries "$machine" $static_libraries
# Without the shared libraries the linker takes the static ones, of which libuv's has another name.
rm "$PKG_CONFIG_LIBDIR"/../*.so
mv "$PKG_CONFIG_LIBDIR/libuv-static.pc" "$PKG_CONFIG_LIBDIR/libuv.pc"
# Debian keeps some of OpenSSL's headers in a folder for each machine.
cp -R "$libraries/usr/include/$machine-linux-gnu/." "$libraries/usr/include"
curl_source=$(debian_fetch bookworm "$architecture" source --download-only curl)
libcurl_add "$machine" "$curl_source"

built=$work/built
for folder in codspeed orchestrator generator; do
	make -s -j"$(nproc)" -C "$package/$folder" CC="$machine-linux-gnu-gcc" OUT="$built" OBJ="$work/obj/$folder"
done
find "$built" -type f -exec "$machine-linux-gnu-strip" --strip-debug {} +

mkdir "$built/licenses"
for name in valgrind libcurl $static_libraries; do
	cp "$libraries/usr/share/doc/$name/copyright" "$built/licenses/${name%-dev}.txt"
done
# Debian's notice for OpenSSL only refers to this, of which the licence asks for a copy.
cat /usr/share/common-licenses/Apache-2.0 >>"$built/licenses/libssl.txt"
for archive in "$others"/*.deb; do
	dpkg-deb --show "$archive"
done >"$built/licenses/versions.txt"
sed -n 's/^Version: \([0-9]\)/libcurl\t\1/p' "$curl_source"/*.dsc >>"$built/licenses/versions.txt"
describe programs hash >"$built/programs.stamp"
describe generator hash >"$built/tally-load.stamp"

mkdir -p "$parts/linux-$machine"
cp -R "$built/." "$parts/linux-$machine"
echo "Built the programs for $machine"
