# shellcheck shell=sh disable=SC2034
# The Valgrind core that every release links. Another version changes the engine's name in users' tally.lock.
valgrind_suite=trixie
valgrind_version=1:3.24.0-3
valgrind_checksums='
0359e30820ccee7ee5c8d4c951ca276e3978b18f157d71bd77981de05b344907  valgrind_1%3a3.24.0-3_amd64.deb
77c79eb0fa410c2faf9feae46d603aa0915b8c9b7a48d16e872c635d2082db0c  valgrind_1%3a3.24.0-3_arm64.deb
71aee202bdef1ae73898ccf7e9c315134fa7db6c246063afc503aef702ec03bd  valgrind_3.24.0.orig.tar.bz2
4b01316ac2e14b0fdb7717581728939692342169193113a1b04f6824a16e280a  valgrind_3.24.0-3.debian.tar.xz
'

# valgrind_fetch <architecture> <command of apt-get> prints the folder that holds the checked files.
valgrind_fetch() (
	folder=$(debian_fetch "$valgrind_suite" "$@" "valgrind=$valgrind_version") && cd "$folder" || exit
	echo "$valgrind_checksums" | sha256sum --check --quiet --ignore-missing >&2 ||
		fail "The files in $folder are not those that build/release/valgrind.sh pins."
	pwd
)
