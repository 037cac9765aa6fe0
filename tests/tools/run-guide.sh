#!/bin/sh
# Runs the sh blocks of the guide $1 in the folder $GAME, with the program $SCUFF. There is no window and no
# speaker, so `play` becomes a short `sim`. The map compilers only print their names.
set -eu
# shellcheck disable=SC2016 # the backquotes are Markdown's
commands=$(sed -n '/^```sh$/,/^```$/{/^```/!p;}' "$1")
[ -n "$commands" ]

scuff() {
    if [ "$1" = play ]; then
        shift
        set -- sim "$@" --seconds 1
    fi
    "$SCUFF" "$@"
}
for tool in qbsp vis light; do
    eval "$tool() { echo 'compiler: $tool'; }"
done

export HOME="$GAME" SDL_AUDIODRIVER=none
cd "$GAME"
eval "$commands"
