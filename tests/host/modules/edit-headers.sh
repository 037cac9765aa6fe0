#!/bin/sh
# usage: edit-headers.sh api1|same|longer|shorter FOLDER
# Puts the module headers into FOLDER as they were, are, or might be in another release of version 2.
set -eu
api=$2/engine/api
mkdir -p "$api" "$2/lib/core" "$2/lib/ui"
if [ "$1" = api1 ]; then
    cp engine/api1/*.h "$api"
    exit
fi
cp engine/api/*.h "$api"
cp lib/core/*.h "$2/lib/core"
cp lib/ui/*.h "$2/lib/ui"
folder=$2

# edit_struct TYPE LAST ADDED: drops the fields after LAST, if that is not empty, and then appends ADDED.
edit_struct() {
    file=$(grep -l "struct $1 {" "$api"/*.h "$folder"/lib/core/*.h)
    awk -v type="$1" -v last="$2" -v added="$3" '
        inside && /^}/ { print added; inside = dropping = 0 }
        !dropping { print }
        inside && last != "" && $0 ~ "[ *]" last "[;)]" { dropping = 1 }
        index($0, "struct " type " {") { inside = 1 }' "$file" >"$file.new"
    mv "$file.new" "$file"
}

# end_run TYPE FIRST LAST: makes the run that starts at FIRST end at LAST.
end_run() {
    sed -i "s/($1, $2, [A-Za-z_.]*)/($1, $2, $3)/" "$api/layout.h"
}

end_voice() {
    sed -i "s/^#define LAST_VOICE_FIELD .*/#define LAST_VOICE_FIELD $1/" "$api/layout.h"
}

lengthen() {
    edit_struct "$1" '' '    double added;'
    end_run "$1" "$2" added
}

# shorten TYPE FIRST LAST
shorten() {
    edit_struct "$1" "$3" ''
    end_run "$@"
}

case $1 in
longer)
    sed -n 's/.*RECORD_OF(\([A-Za-z]*\), \([a-z_]*\),.*/\1 \2/p' engine/api/layout.h |
        while read -r type first; do lengthen "$type" "$first"; done
    lengthen Event foot
    lengthen Snapshot loops
    edit_struct View '' '    double added;'
    end_run Snapshot view.eye view.added
    end_voice added
    sed -i 's/^    EVENT_KIND_COUNT/    EVENT_ADDED,\n&/' "$api/event.h"
    sed -i 's/^enum { SHAPE_COUNT = \(.*\) };/enum { SHAPE_ADDED = \1, SHAPE_COUNT };/' "$folder/lib/core/shape.h"
    sed -i 's/^    RECORD_COUNT/    RECORD_ADDED,\n&/' "$api/record.h"
    ;;
shorter)
    shorten GameExport create describe
    shorten ClientExport create draw
    shorten Content context list
    shorten Map name is_near
    shorten MapTexture name contents
    shorten Event foot text
    shorten Snapshot loops contact_count
    shorten Visual id alpha
    sed -i '/^static inline uint32_t visual_material_surface/,/^}/d' "$api/snapshot.h"
    shorten ModClass name status
    shorten ModInput name run
    shorten ModImport text random
    shorten ModBody position surface
    shorten ModPart surface mass
    shorten ModHit entity surface
    shorten ModMessage parameter caller
    shorten ModStatus text range
    shorten Scene eye line_count
    shorten Sprite origin image
    shorten Listener origin angles
    shorten VoiceParams origin at_listener
    end_voice at_listener
    edit_struct View health ''
    end_run Snapshot view.eye view.health
    ;;
esac
