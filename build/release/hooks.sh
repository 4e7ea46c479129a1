#!/bin/sh
# Builds the extension of a release for the PHP named by $PHP.
set -eu
# shellcheck source=build/release/common.sh
. build/release/common.sh

unpack_libraries "$(uname -m)"
hooks=$(describe hooks output)
hooks=$parts/${hooks#codspeed/}
sh "$package/build/build-tally-hooks.sh" "$hooks"
strip --strip-debug "$hooks"
describe hooks hash >"$hooks.stamp"
