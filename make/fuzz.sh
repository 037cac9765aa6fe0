#!/bin/sh
# usage: fuzz.sh BUILD_FOLDER SECONDS TARGET...
# Fuzzes one target after another. Corpora, logs and findings stay in the build folder between runs.
set -u
build=$1
seconds=$2
shift 2

# The project's own files that a target starts from, besides those in tests/fuzz/seeds and tests/fuzz/found.
own_files() {
    case $1 in
    surfaces) echo scripts/surfaceproperties.txt tools/templates/new_mod/scripts/surfaceproperties/*.txt ;;
    rules) echo sound/materials.txt maps/*_materials.txt ;;
    propdata) echo scripts/propdata.txt ;;
    sounddefs) echo scripts/sounds/door.txt scripts/sounds/glass.txt tools/templates/new_mod/sound/*.sndshd ;;
    sample) echo sound/library/plastic/soft_1.ogg ;;
    quake) echo maps/tools/stage.bsp ;;
    source) echo tests/fuzz/room.map tools/templates/new_mod/maps/first.map ;;
    particles) echo particles/*.cfg ;;
    console) echo scripts/tour.cfg ;;
    recipes) echo sound/recipes/*.txt ;;
    esac
}

# The code whose short string literals are the target's keywords.
keyword_sources() {
    case $1 in
    surfaces | rules) echo lib/surface/*.c lib/formats/keyvalues.c ;;
    propdata) echo game/binding/propdata*.c lib/formats/keyvalues.c ;;
    sounddefs) echo lib/sound_defs/*.c lib/formats/keyvalues.c ;;
    materials) echo engine/render/shader.c game/binding/surface_set.c game/binding/surfaceparm.c game/binding/texture_binding.c ;;
    particles) echo client/effect_*.c ;;
    entities | console) echo game/*.c game/*/*.c client/controls.c ;;
    source) echo engine/world/source/*.c engine/world/families.c ;;
    config) echo engine/play/config_text.c ;;
    obj | md3 | iqm) echo engine/import/obj*.c engine/import/mtl.c engine/import/skin_file.c engine/import/iqm.c ;;
    gltf) echo engine/import/gltf_json.c ;;
    image) echo engine/render/image*.c ;;
    recipes) echo lib/synth/recipe_keys.c lib/synth/definition.c lib/synth/live_material.c ;;
    *) echo engine/audio/codec_*.c engine/world/loader.c lib/formats/wad.c ;;
    esac
}

# shellcheck disable=SC2046 # the lists hold no spaces
prepare() {
    rm -rf "$build/scratch/$1"
    mkdir -p "$build/corpus/$1" "$build/scratch/$1" "$build/findings" "$build/logs"
    for file in $(own_files "$1") "tests/fuzz/seeds/$1"/* "tests/fuzz/found/$1"/*; do
        [ ! -f "$file" ] || cp "$file" "$build/corpus/$1/seed-$(basename "$file")"
    done
    {
        grep -Eoh '"[][A-Za-z0-9_+#$*.-]{2,32}"' $(keyword_sources "$1")
        printf '"%s"\n' 1e38 -1e38 1e-38 1e9 4294967296 -1 0.0001 '0 0 0' '1e30 1e30 1e30' '/*' '*/' '\x0a=== '
    } | sort -u >"$build/logs/$1.dict"
}

cpu_seconds() {
    tail -n 1 "$1" | tr ms '  ' | awk '{ printf "%d", 60 * ($1 + $3) + $2 + $4 }'
}

status=0
printf '%-10s %9s %7s %6s  %s\n' target runs edges 'cpu s' result
for target; do
    [ -d "tests/fuzz/seeds/$target" ] || { echo "There is no fuzz target '$target'; see tests/fuzz/seeds." >&2; exit 2; }
    prepare "$target"
    log=$build/logs/$target.log
    case $target in
    quake | quake3) longest=65536 ;;
    source | sample | archive | wad | image | studio_mdl) longest=12000 ;;
    *) longest=3000 ;;
    esac
    result=$(
        FUZZ_TARGET=$target FUZZ_SCRATCH=$build/scratch/$target UBSAN_OPTIONS=print_stacktrace=1 \
            ASAN_OPTIONS=malloc_context_size=6:quarantine_size_mb=32:handle_abort=1 \
            "$build/scuff-fuzzer" "$build/corpus/$target" -max_total_time="$seconds" -max_len=$longest \
            -dict="$build/logs/$target.dict" -timeout=25 -rss_limit_mb=1024 -print_final_stats=1 \
            -print_funcs=0 -artifact_prefix="$build/findings/$target-" \
            >"$log" 2>&1 && echo clean || echo "FAULT: see $log"
        times >"$log.times"
    )
    [ "$result" = clean ] || status=1
    printf '%-10s %9s %7s %6s  %s\n' "$target" "$(sed -n 's/^stat::number_of_executed_units: //p' "$log")" \
        "$(sed -n 's/^#.* cov: \([0-9]*\).*/\1/p' "$log" | tail -n 1)" "$(cpu_seconds "$log.times")" "$result"
done
exit $status
