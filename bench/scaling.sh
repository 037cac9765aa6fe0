#!/usr/bin/env bash
# usage: scaling.sh PROGRAM
# For each kind of input, the processor time and peak memory of a large one, and of one ten times as large,
# less those of an empty mod. A ratio near 10 is linear; one near 100 would be quadratic. Needs GNU time.
set -eu
scuff=$1
mod=$(mktemp -d)
trap 'rm -rf "$mod"' EXIT

# measure FILE COUNT LINE: seconds and KiB of the best of three runs. In the line, each %d is its number.
measure() {
    rm -rf "${mod:?}"/*
    mkdir -p "$mod/maps" "$(dirname "$mod/$1")"
    cp tests/data/lab30.bsp "$mod/maps"
    : >"$mod/run.cfg"
    awk -v count="$2" -v line="$3" 'BEGIN { for (i = 1; i <= count; i++) printf line "\n", i, i + 1 }' >"$mod/$1"
    for _ in 1 2 3; do
        env time -o "$mod/time" -f '%U %S %M' \
            "$scuff" sim lab30 --game "$mod" --exec "$mod/run.cfg" --seconds 0.1 >/dev/null 2>&1
        awk '{ print $1 + $2, $3 }' "$mod/time"
    done | sort -n | head -n 1
}

empty=$(measure run.cfg 0 '')
printf '%-18s %8s %16s %16s\n' input lines 'time x' 'memory x'
while IFS='|' read -r name file count line; do
    echo "$empty $(measure "$file" "$count" "$line") $(measure "$file" $((10 * count)) "$line")" |
        awk -v name="$name" -v count="$count" '
            function ratio(large, small, least) { return small < least ? "-" : sprintf("%.1f", large / small) }
            { printf "%-18s %8d %5s (%5.2f s) %5s (%4d MiB)\n", name, 10 * count, ratio($5 - $1, $3 - $1, 0.02),
                  $5 - $1, ratio($6 - $2, $4 - $2, 512), ($6 - $2) / 1024 }'
done <<'TABLE'
surfaces|scripts/surfaceproperties/a.txt|10000|s%d { base wood friction 0.%d }
base chain|scripts/surfaceproperties/a.txt|10000|s%d { base s%d }
mistyped bases|scripts/surfaceproperties/a.txt|5000|s%d { base wod%d }
texture rules|sound/materials_a.txt|100000|M texture%d
soundDefs|sound/a.sndshd|30000|s%d { sample a%d.wav volume 0.5 }
shaders|scripts/a.shader|50000|textures/t%d { surfaceparm metalsteps { map a%d.tga } }
particles|particles/a.cfg|6000|r_part e%d { count 2; gravity %d }
named entities|maps/lab30.ent|6000|{ classname trigger_relay targetname e%d target e%d }
sleeping props|maps/lab30.ent|3000|{ classname prop_physics surfdata wood spawnflags 1 size "8 8 8" origin "%d0 0 100" }
console commands|run.cfg|50000|sv_gravity 800.%d
console spawns|run.cfg|3000|spawn info_target targetname e%d; ent_fire e1
TABLE
