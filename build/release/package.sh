#!/bin/sh
# Assembles the parts into the archives of a release, and commits the package to the release branch.
set -eu
# shellcheck source=build/release/common.sh
. build/release/common.sh

branch=release/1.x
most_bytes=20000000
glibc_libraries='^(libc|libm|libdl|librt|libpthread|ld-linux-x86-64|ld-linux-aarch64)\.so\.[0-9]+$'

version=$(sed -n 's/^#define TALLY_VERSION "\(.*\)"$/\1/p' "$package/orchestrator/cli/help.h")
commit=$(git rev-parse HEAD)
dist=$output/dist
export LC_ALL=C TZ=UTC

# take_stamp <file> <hash>. Parts come from several jobs, and a release does not check its builds when it starts.
take_stamp() {
	grep -qsx "$2" "$1" || fail "${1#"$package/"} is missing or from other sources. Build that part again."
	rm "$1"
}

binaries() {
	find "$1" -type f ! -path '*/licenses/*' ! -name release.json -print0 | sort -z
}

# Prints the newest symbol version that a binary in the folder asks for.
oldest_glibc() {
	binaries "$1" | xargs -0 readelf --wide --dynamic --version-info >"$work/elf"
	! grep -E '\((RPATH|RUNPATH)\)|Name: GLIBC_[A-Z]' "$work/elf" >&2 || fail "A binary in ${1##*/} is tied to this machine."
	! sed -n 's/.*(NEEDED).*\[\(.*\)\]$/\1/p' "$work/elf" | grep -Ev "$glibc_libraries" >&2 ||
		fail "A binary in ${1##*/} needs that library, which is not glibc's."
	sed -n 's/.*Name: GLIBC_\([0-9.]*\).*/\1/p' "$work/elf" | sort -V | tail -n 1
}

add_platform() {
	builds=$package/codspeed/${1##*/}
	cp -R "$1" "$builds"
	take_stamp "$builds/programs.stamp" "$(describe programs hash)"
	take_stamp "$builds/tally-load.stamp" "$(describe generator hash)"
	for hooks in "$builds"/tally_hooks-*.so; do
		[ ! -f "$hooks" ] || take_stamp "$hooks.stamp" "$(describe hooks hash)"
	done
	# The artifacts of a workflow lose their modes.
	binaries "$builds" | xargs -0 chmod 755
	glibc=$(oldest_glibc "$builds")
	id=$(cd "$builds" && binaries . | xargs -0 sha256sum | sha256sum | cut -c 1-32)
	printf '{"glibc": "%s", "id": "%s"}\n' "$glibc" "$id" >"$builds/release.json"
	echo "${1##*/}: glibc $glibc or later, $(find "$builds" -name 'tally_hooks-*' | wc -l) builds of the extension"
}

# The GPL asks that the source goes wherever the engine goes.
add_source() {
	source=$(valgrind_fetch amd64 source --download-only)
	mkdir -p "$work/engine-source/valgrind"
	cp "$source"/* "$work/engine-source/valgrind"
	git archive HEAD codspeed | tar -x -C "$work/engine-source"
	cp -R build/release "$work/engine-source/release-scripts"
	tar -cf "$dist/tally-engine-source-$version.tar" -C "$work" --sort=name --owner=0 --group=0 engine-source
	{
		sed "s/@VERSION@/$version/g; s/@COMMIT@/$commit/g; s/@VALGRIND@/$valgrind_version/g" build/release/SOURCE.md.in
		echo "$valgrind_checksums" | sed -n '/\.tar\./s/^/    /p'
	} >"$package/codspeed/SOURCE.md"
}

# archive <folder> <name>. Composer and PIE take an archive's version from its composer.json.
archive() (
	cd "$1"
	sed -i "1a\\	\"version\": \"$version\"," composer.json
	find . -exec touch -d "@$time" {} +
	find . -type f | sort | zip -q -X -9 "$dist/$2-$version.zip" -@
)

# With an index and a work tree of its own, so that the developer's stay as they are.
commit_package() (
	GIT_DIR=$(git rev-parse --absolute-git-dir)
	export GIT_DIR GIT_INDEX_FILE="$work/index"
	git -C "$1" --work-tree=. -c core.fileMode=true add --all --force
	tree=$(git write-tree)
	parent=
	for earlier in "refs/heads/$branch" "refs/remotes/origin/$branch"; do
		tip=$(git rev-parse --quiet --verify "$earlier") || continue
		git merge-base --is-ancestor "$tip" "$parent" 2>/dev/null || parent=$tip
	done
	release=$parent
	[ -n "$parent" ] && [ "$(git rev-parse "$parent^{tree}")" = "$tree" ] ||
		release=$(git commit-tree ${parent:+-p "$parent"} -m "Release $version" -m "Built from $commit." "$tree")
	# This refuses a branch that is checked out.
	git branch --force "$branch" "$release"
	echo "$branch is at $release"
)

time=$(git log -1 --format=%ct)
rm -rf "$dist"
mkdir -p "$dist"
for platform in "$parts"/linux-*; do
	[ -d "$platform" ] || fail 'There are no parts. Run make release.'
	add_platform "$platform"
done
add_source

cp -R "$package" "$work/archive"
archive "$work/archive" tally
[ "$(wc -c <"$dist/tally-$version.zip")" -lt $most_bytes ] || fail "The archive has $most_bytes bytes or more."

cp -R "$package/ext/tally_hooks" "$work/extension"
cp "$package/codspeed/requests.h" "$package/LICENSE" "$work/extension"
cp build/release/pie.json "$work/extension/composer.json"
archive "$work/extension" tally-hooks

commit_package "$package"
(cd "$dist" && sha256sum -- * >"$work/sums" && mv "$work/sums" SHA256SUMS)
echo "The files of Tally $version are in $dist"
