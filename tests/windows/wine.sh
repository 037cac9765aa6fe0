#!/bin/sh
# usage: wine.sh COMMAND...
# Runs the command with a Wine and a display of its own, and then removes both. Nothing of the user's is
# touched: not ~/.wine, the desktop's menus, the screen or the speakers.
set -eu

if [ -z "${WINE_FOLDER:-}" ]; then
    WINE_FOLDER=$(mktemp -d)
    export WINE_FOLDER
    trap 'rm -rf "$WINE_FOLDER"' EXIT
    trap 'exit 1' HUP INT TERM
    env -u WAYLAND_DISPLAY xvfb-run -a -s '-noreset -screen 0 1600x900x24' sh "$0" "$@"
    exit
fi

# Wine reads the names of files in the locale's encoding.
export LC_ALL=C.UTF-8 WINEPREFIX="$WINE_FOLDER/prefix" WINEARCH=win64 WINEDEBUG=-all LIBGL_ALWAYS_SOFTWARE=1
# In order: the offers to install Mono and Gecko, menu entries, the dialog after a crash, PulseAudio, and controllers.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winepulse.drv,winebus.sys='
export ALSA_CONFIG_PATH="$WINE_FOLDER/no-sound-card"
# The tests take turns at the display, since only one window can have the keyboard.
export DISPLAY_LOCK="$WINE_FOLDER/display-lock"
# Programs spend much of their time waiting for Wine's server, or for the display.
export TEST_JOBS="${TEST_JOBS:-$((2 * $(getconf _NPROCESSORS_ONLN)))}"
: >"$ALSA_CONFIG_PATH"

# Every scratch folder then has a path outside ASCII.
temporary=$WINE_FOLDER/Tëmp-врем
mkdir "$WINEPREFIX" "$temporary"
trap 'wineserver -k || true; wineserver -w' EXIT
trap 'exit 1' HUP INT TERM

quietly() {
    "$@" >>"$WINE_FOLDER/log" 2>&1 </dev/null || {
        cat "$WINE_FOLDER/log" >&2
        echo "Wine could not be set up: '$*' failed." >&2
        exit 1
    }
}

echo "Setting up $(wine --version)"
quietly wineserver -p
quietly wine wineboot --init
quietly wine winecfg -v win10
for name in TEMP TMP; do
    quietly wine reg add 'HKCU\Environment' /f /v $name /d "$(printf 'Z:%s' "$temporary" | tr / '\134')"
done
# Wine's registry would override the APPDATA that each test sets, so the value moves to the environment.
APPDATA=$(wine cmd /c 'echo %APPDATA%' | tr -d '\r')
export APPDATA
quietly wine reg delete 'HKCU\Volatile Environment' /f /v APPDATA

"$@"
