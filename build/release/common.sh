# shellcheck shell=sh disable=SC2034
# The start of each release script. They run in the repository, and build from its last commit, never its work tree.

fail() {
	echo "$1" >&2
	exit 1
}

php=${PHP:-php}
output=$PWD/build/obj/release
parts=$output/parts
downloads=${RELEASE_DOWNLOADS:-$output/downloads}

# shellcheck source=build/release/debian.sh
. build/release/debian.sh
# shellcheck source=build/release/valgrind.sh
. build/release/valgrind.sh

umask 022
unset MAKEFLAGS MFLAGS SANITIZE
# In /tmp, because make and phpize cannot handle every path.
work=$(mktemp -d /tmp/tally-release.XXXXXX)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

package=$work/package
mkdir "$package"
git -c tar.umask=022 archive -o "$work/package.tar" HEAD
tar -xf "$work/package.tar" -C "$package"

describe() {
	"$php" "$package/build/describe.php" "$@"
}

# unpack_libraries <machine> <Debian 12 packages> makes these and the pinned Valgrind all that pkg-config can find.
unpack_libraries() {
	case $1 in
	x86_64) architecture=amd64 ;;
	aarch64) architecture=arm64 ;;
	*) fail "A release is for x86_64 or aarch64, not $1." ;;
	esac
	libraries=$work/libraries
	export PKG_CONFIG_LIBDIR="$libraries/usr/lib/$1-linux-gnu/pkgconfig" PKG_CONFIG_PATH=
	shift
	core=$(valgrind_fetch $architecture download)
	others=
	[ $# -eq 0 ] || others=$(debian_fetch bookworm $architecture download "$@")
	for archive in "$core"/*.deb ${others:+"$others"/*.deb}; do
		dpkg-deb --extract "$archive" "$libraries"
	done
	sed -i "s|=/usr|=$libraries/usr|" "$PKG_CONFIG_LIBDIR"/*.pc
}
