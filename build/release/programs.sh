#!/bin/sh
# Builds the programs of a release for a machine: x86_64 or aarch64. Either can be built on the other.
set -eu
# shellcheck source=build/release/common.sh
. build/release/common.sh

# A library that is added here is linked statically, and its licence ships with the programs.
static_libraries='libuv1-dev libjansson-dev libsqlite3-dev'

machine=$1
# shellcheck disable=SC2086 # a list of words
unpack_libraries "$machine" $static_libraries
# Without the shared libraries the linker takes the static ones, of which libuv's has another name.
rm "$PKG_CONFIG_LIBDIR"/../*.so
mv "$PKG_CONFIG_LIBDIR/libuv-static.pc" "$PKG_CONFIG_LIBDIR/libuv.pc"

built=$work/built
for folder in codspeed orchestrator; do
	make -s -j"$(nproc)" -C "$package/$folder" CC="$machine-linux-gnu-gcc" OUT="$built" OBJ="$work/obj/$folder"
done
find "$built" -type f -exec "$machine-linux-gnu-strip" --strip-debug {} +

mkdir "$built/licenses"
for name in valgrind $static_libraries; do
	cp "$libraries/usr/share/doc/$name/copyright" "$built/licenses/${name%-dev}.txt"
done
describe programs hash >"$built/programs.stamp"

mkdir -p "$parts/linux-$machine"
cp -R "$built/." "$parts/linux-$machine"
echo "Built the programs for $machine"
