#!/bin/sh
# Runs make in the launcher's work folder. Standard input is a pipe that closes when the launcher dies, however it
# dies. Then make and its compilers end too, and the folder goes.

exec 9<&0
setsid make "$@" </dev/null 3>&- 9<&- &
make=$!
trap '' HUP INT QUIT TERM
{
	read -r _ <&9
	kill -TERM -"$make" "$make"
} 2>/dev/null &
guard=$!

wait "$make"
status=$?
kill -KILL "$guard" 2>/dev/null
wait "$guard" 2>/dev/null
[ "$status" -le 128 ] || rm -rf "$PWD"
exit "$status"
