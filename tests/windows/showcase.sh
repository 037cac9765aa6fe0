#!/bin/sh
# Unpacks $WINDOWS_ZIP and plays it as its user does. It reports as a cmocka program would, and leaves its
# picture as $SCREENSHOT.
set -u
# It has a Wine to itself, in which no other window takes the keyboard and no DLL of the build can be found.
[ "${1:-}" = --inside ] || exec env -u WINE_FOLDER -u WINEPATH sh tests/windows/wine.sh sh "$0" --inside
work=$WINE_FOLDER/showcase
unpacked="$WINEPREFIX/drive_c/Jeux de Zoë/игры 遊"
config=$(wine winepath -u "$APPDATA")/scuff/config.cfg
mkdir -p "$work/elsewhere" "$unpacked"
rm -f "$SCREENSHOT"

# check FUNCTION: each builds on the last, so the first to fail ends the run.
check() {
    echo "[ RUN      ] $1"
    if ! "$1"; then
        tail -n 20 "$work/log"
        echo "[  FAILED  ] $1"
        exit 1
    fi
    echo "[       OK ] $1"
}

# await COMMAND...: waits until it succeeds, for five minutes at most.
await() {
    end=$(($(date +%s) + 300))
    until "$@"; do
        [ "$(date +%s)" -lt $end ] || return 1
        sleep 0.5
    done
}

# holds CONDITION: takes awk's arithmetic, and shows it.
holds() {
    echo "$1"
    awk "BEGIN { exit !($1) }"
}

# start COMMAND...: starts the game from a folder that is not its own.
start() {
    rm -f "$work/status"
    (cd "$work/elsewhere" && "$@" >"$work/log" 2>&1 </dev/null; echo $? >"$work/status") &
}

find_window() {
    window=$(xdotool search --onlyvisible --name '^showcase - Scuff$' 2>/dev/null)
}

# The loading screen is a bar and a line of text, with fewer colours than this.
shows_a_scene() {
    import -silent -window "$window" "$1" && [ "$(identify -format %k "$1")" -gt 5000 ]
}

console() {
    xdotool key grave type "$1"
    xdotool key Return grave
}

quit() {
    console quit
    await test -s "$work/status" && holds "$(cat "$work/status") == 0"
}

the_zip_unpacks_into_one_folder() {
    unzip -q "$WINDOWS_ZIP" -d "$unpacked" >"$work/log" 2>&1 || return
    set -- "$unpacked"/*
    program=$1/scuff.exe
    find "$unpacked" | sort >"$work/files"
    [ $# -eq 1 ] && [ -f "$program" ]
}

# `start` opens a file as Explorer does. Wine's sound card is ALSA's, which here writes to a file.
a_double_click_opens_the_showcase() {
    cat >"$work/alsa" <<CONFIG
pcm.default { type file  slave.pcm { type null }  file "$work/sound"  format raw }
CONFIG
    start env ALSA_CONFIG_PATH="$work/alsa" wine start /wait "$(wine winepath -w "$program")"
    await find_window && xdotool windowfocus --sync "$window"
}

# The showcase starts out of doors, so the top of the picture is sky, which is more blue than red.
the_picture_is_a_scene_the_right_way_up() {
    await shows_a_scene "$SCREENSHOT" &&
        holds "$(convert "$SCREENSHOT" -crop 100%x10%+0+0 +repage -delete 1--1 -format '%[fx:mean.b] > 1.1 * %[fx:mean.r]' info:)"
}

# Prints the highest sample that the sound card has been given. Wine gives it floats.
peak() {
    sox -V1 -t f32 -r 48000 -c 2 "$work/sound" -n stat 2>&1 | sed -n 's/^Maximum amplitude: *//p'
}

# A first click may only bring the window to the front.
a_click_is_louder_than() {
    xdotool mousedown 1 sleep 0.5 mouseup 1
    holds "$(peak) > $1 + 0.1" >/dev/null
}

a_shot_reaches_the_sound_card() {
    await test -s "$work/sound" || return
    await a_click_is_louder_than "$(peak)"
}

it_quits_cleanly() {
    console 'fov 101'
    quit
}

settings_are_saved_in_appdata_and_nowhere_else() {
    grep '^fov 101' "$config" && find "$unpacked" | sort | diff "$work/files" - &&
        [ -z "$(ls -A "$work/elsewhere")" ]
}

# From here on its output goes to a file, so that it can be asked where the player is.
the_next_run_has_them() {
    start env SDL_AUDIODRIVER=dummy wine "$program"
    await find_window && xdotool windowfocus --sync "$window" && await shows_a_scene "$work/second.png" &&
        console fov && await grep '^fov 101' "$work/log"
}

has_states() {
    [ "$(grep -c '"event": "state"' "$work/log")" -ge "$1" ]
}

# Prints the player's x and y.
place() {
    states=$(grep -c '"event": "state"' "$work/log")
    console 'dump player'
    await has_states $((states + 1)) &&
        sed -n 's/.*"origin": \[\([^,]*\), \([^,]*\),.*/\1 \2/p' "$work/log" | tail -n 1
}

has_walked_from() {
    xdotool keydown w sleep 0.5 keyup w
    place | awk -v x="$1" -v y="$2" '{ far = ($1 - x) ^ 2 + ($2 - y) ^ 2 > 100 ^ 2 } END { exit !far }'
}

the_player_stands_until_w_is_held() {
    # shellcheck disable=SC2086 # two numbers
    first=$(place) && sleep 1 && [ "$(place)" = "$first" ] && await has_walked_from $first
}

nothing_is_reported_missing() {
    quit && ! grep -Ei 'warning|error' "$work/log"
}

check the_zip_unpacks_into_one_folder
check a_double_click_opens_the_showcase
check the_picture_is_a_scene_the_right_way_up
check a_shot_reaches_the_sound_card
check it_quits_cleanly
check settings_are_saved_in_appdata_and_nowhere_else
check the_next_run_has_them
check the_player_stands_until_w_is_held
check nothing_is_reported_missing
