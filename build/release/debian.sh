# shellcheck shell=sh
# Downloads from Debian without installing anything, so that it needs no root and works for any architecture.
# Needs $downloads, the folder that keeps the files.

# debian_apt <suite> <architecture> <arguments of apt-get>, in the working directory.
debian_apt() (
	state=${downloads:?}/apt-$1-$2
	suite=$1
	architecture=$2
	shift 2
	# shellcheck disable=SC2016 # a field of apt's
	mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
	[ -n "$mirror" ] || fail 'apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR.'
	mkdir -p "$state/lists/partial"
	for type in deb deb-src; do
		echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
	done >"$state/sources.list"
	apt() {
		apt-get -qq -o "Dir::State::Lists=$state/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$state" \
			-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
			-o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
			-o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none "$@"
	}
	apt update && apt "$@"
)

# debian_fetch <suite> <architecture> <arguments of apt-get> prints the folder that holds what apt-get downloaded.
debian_fetch() (
	folder=${downloads:?}/$(printf %s "$*" | tr -c 'a-z0-9.' -)
	if [ ! -d "$folder" ]; then
		rm -rf "$folder.part" && mkdir -p "$folder.part" && cd "$folder.part" || exit
		debian_apt "$@" >&2 || fail "Cannot download from Debian: $*"
		mv "$folder.part" "$folder" || exit
	fi
	echo "$folder"
)
