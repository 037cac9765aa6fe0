#!/bin/sh
# usage: check-calls.sh OBJECT...
# Fails, naming the files, if any of the objects use each other's functions or data in a circle.
set -eu

nm -A -g "$@" | awk '
    { file = $1; sub(/:[0-9a-f]*$/, "", file) }
    $(NF - 1) == "U" { users[++count] = file; names[count] = $NF; next }
    { owners[$NF] = file }
    END { for (i = 1; i <= count; i++) if (names[i] in owners) print users[i], owners[names[i]] }' |
    tsort >/dev/null
