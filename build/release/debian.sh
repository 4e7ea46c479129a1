# shellcheck shell=sh
# Downloads from Debian without installing anything, so that it needs no root and works for any architecture.
# Needs $downloads, the folder that keeps the files.

# debian_mirror <label of an archive>
debian_mirror() {
	# shellcheck disable=SC2016 # a field of apt's
	apt-get indextargets --format '$(REPO_URI)' "Label: $1" | head -n 1
}

# debian_apt <suite> <architecture> <arguments of apt-get>, in the working directory.
debian_apt() (
	state=${downloads:?}/apt-$1-$2
	suite=$1
	architecture=$2
	shift 2
	mirror=${DEBIAN_MIRROR:-$(debian_mirror Debian)}
	[ -n "$mirror" ] || fail 'apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR.'
	fixes=${DEBIAN_SECURITY_MIRROR:-$(debian_mirror Debian-Security)}
	[ -n "$fixes" ] || fail "apt knows no mirror of Debian's security updates. Set DEBIAN_SECURITY_MIRROR."
	mkdir -p "$state/lists/partial"
	for type in deb deb-src; do
		echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
		echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $fixes $suite-security main"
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
	# A package without a version is fetched again after a day, so that a release has Debian's security fixes.
	case $* in
	*=*) ;;
	*) [ ! -d "$folder" ] || find "$folder" -maxdepth 0 -mtime +0 -exec rm -r {} + ;;
	esac
	if [ ! -d "$folder" ]; then
		rm -rf "$folder.part" && mkdir -p "$folder.part" && cd "$folder.part" || exit
		debian_apt "$@" >&2 || fail "Cannot download from Debian: $*"
		mv "$folder.part" "$folder" || exit
	fi
	echo "$folder"
)
