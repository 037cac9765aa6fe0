#!/bin/sh
# A copy of this lies beside scuff.exe, and runs it under Wine. Absolute paths get Wine's drive for them.
for argument; do
    shift
    case $argument in
    /*) set -- "$@" "Z:$argument" ;;
    *) set -- "$@" "$argument" ;;
    esac
done
# Newer releases of Wine pass these on only under such names.
export WINESDL_AUDIODRIVER="${SDL_AUDIODRIVER:-}" WINESDL_VIDEODRIVER="${SDL_VIDEODRIVER:-}"
exec wine "$0.exe" "$@"
