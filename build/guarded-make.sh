#!/bin/sh
# Runs make in the launcher's work folder. Standard input is a pipe that closes when the launcher dies, however it
# dies. Then make and its compilers end too, and the folder goes.

exec 9<&0
setsid make "$@" </dev/null 3>&- 9<&- &
make=$!
trap '' HUP INT QUIT TERM
{
	read -r _ <&9
	: >abandoned
	kill -TERM -"$make" "$make"
} 2>/dev/null &
guard=$!

wait "$make"
status=$?
kill -KILL "$guard" 2>/dev/null
wait "$guard" 2>/dev/null
# A make that is signalled together with its children may exit with 2 instead.
if [ -e abandoned ] || [ "$status" -gt 128 ]; then rm -rf "$PWD"; fi
exit "$status"
