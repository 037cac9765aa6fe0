#!/bin/sh
# bench/frame-rate.sh GAME MAP [ROUNDS [FRAMES]]
# Draws the same views of GAME/maps/MAP.bsp in Scuff and in DarkPlaces, turn about, with software OpenGL at
# 1280x720, and prints the median frame rates. DarkPlaces runs twice a round: as it comes, and with the cheaper
# texture filter that Scuff uses under software OpenGL. Run it from the project's root.
set -eu

if [ $# -lt 2 ] || [ $# -gt 4 ]; then
    echo "usage: $0 GAME MAP [ROUNDS [FRAMES]]" >&2
    exit 2
fi
if [ -z "${FRAME_RATE_DISPLAY:-}" ]; then
    FRAME_RATE_DISPLAY=1 exec xvfb-run -a -s '-noreset -screen 0 1280x720x24' sh "$0" "$@"
fi
game=$1 map=$2 rounds=${3:-5} frames=${4:-240} build=${BUILD:-build}
darkplaces=$(PATH=$PATH:/usr/games command -v darkplaces) || echo "darkplaces is not installed: skipped"

make -s BUILD="$build" all "$build/quake-demo" >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/id1/maps"
"$build/quake-demo" "$game" "$map" "$frames" >"$work/id1/path.dem"
cp "$game/maps/$map".* "$work/id1/maps"
printf 'timedemo %s\nquit\n' "$frames" >"$work/timedemo.cfg"
export LIBGL_ALWAYS_SOFTWARE=1 SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME="$work"

# record NAME PATTERN: keeps the frame rate that the pattern finds in the last run's output.
record() {
    if ! sed -n "s/$2/\\1/p" "$work/log" | grep . >>"$work/$1"; then
        echo "$1 gave no frame rate:" >&2
        tail "$work/log" >&2
        exit 1
    fi
}

run_scuff() {
    "$build/scuff" play "$map" --game "$game" --exec "$work/timedemo.cfg" >"$work/log" 2>&1 || true
    record scuff '.* at 1280x720 .* \([0-9.]*\) frames a second$'
}

# run_darkplaces NAME FILTER. Its sockets stay on this machine, and it draws no status bar.
run_darkplaces() {
    "$darkplaces" -basedir "$work" -nohome -noconfig -nosound -window -width 1280 -height 720 \
        +sv_public 0 +net_address 127.0.0.1 +net_address_ipv6 ::1 +vid_vsync 0 +viewsize 120 +con_notify 0 \
        +gl_texturemode "$2" -benchmark path >"$work/log" 2>&1 </dev/null || true
    record "$1" '^[0-9]* frames [0-9.]* seconds \([0-9.]*\) fps.*'
}

run_round() {
    run_scuff
    if [ -n "$darkplaces" ]; then
        run_darkplaces darkplaces GL_LINEAR_MIPMAP_LINEAR
        run_darkplaces darkplaces-same-filter GL_LINEAR_MIPMAP_NEAREST
    fi
}

median() {
    sort -n | awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

run_round # fills the driver's shader cache, and is not counted
rm -f "$work"/scuff "$work"/darkplaces*
for _ in $(seq "$rounds"); do
    run_round
done

printf '%-24s %6.1f frames a second\n' scuff "$(median <"$work/scuff")"
for peer in ${darkplaces:+darkplaces darkplaces-same-filter}; do
    printf '%-24s %6.1f frames a second; Scuff is %.2f times as fast\n' "$peer" "$(median <"$work/$peer")" \
        "$(paste "$work/scuff" "$work/$peer" | awk '{ print $1 / $2 }' | median)"
done
