#!/bin/sh
# Plays the showcase from the build folder given; with no display, records its tour instead.
set -eu
build=$1

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${MSYSTEM:-}" ] || [ "$(uname)" = Darwin ]; then
    exec "$build/scuff" play showcase
fi
echo "There is no display, so Scuff walks the showcase without a window."
"$build/scuff" sim showcase --exec scripts/tour.cfg --wav "$build/showcase.wav" >"$build/showcase.jsonl"
echo "The sound is in $build/showcase.wav, and the events are in $build/showcase.jsonl."
