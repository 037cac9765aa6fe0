#!/bin/sh
# Holds each folder to the includes that docs/architecture.md allows it. The rules have no circles.
set -u
status=0
ruled=none

fail() {
    if [ -n "$2" ]; then
        printf '%s\n' "$2" | sed "s#\$#  <- $1#"
        status=1
    fi
}

# allow FOLDER 'FOLDER|FOLDER...': what the files directly in FOLDER may include besides each other
# and the library's public headers.
allow() {
    ruled="$ruled|$1"
    fail "$1 may include only $2" "$(grep -Hsn '^#include "' "$1"/*.[ch] |
        grep -Ev "#include \"(($1|$2|libscuff)/)?[^/]*\"")"
}

# confine 'HEADER|HEADER...' 'FOLDER|FOLDER...': where a library may be used, outside tests and benchmarks.
confine() {
    fail "belongs in $2" "$(grep -rsnE "^#include <($1)" client engine game lib tools | grep -Ev "^($2)")"
}

# private 'HEADER|HEADER...' FOLDER: headers of the folder that only its own files may include.
private() {
    fail "is private to $2" "$(grep -rsnE "^#include \"$2/($1)" client engine game lib tools | grep -v "^$2/")"
}

api='engine/api|lib/core'
formats="lib/core|lib/formats"
allow libscuff libscuff
allow lib/core lib/core
allow lib/formats lib/core
allow lib/surface "$formats"
allow lib/mesh lib/core
allow lib/physics 'lib/core|lib/mesh|lib/physics/collision|lib/physics/joints|lib/physics/solver|lib/physics/wide'
allow lib/physics/collision 'lib/core|lib/mesh|lib/physics|lib/physics/joints|lib/physics/wide'
allow lib/physics/joints 'lib/core|lib/physics'
allow lib/physics/solver 'lib/core|lib/physics|lib/physics/joints|lib/physics/wide'
allow lib/physics/wide lib/core
allow lib/contact_audio 'lib/core|lib/surface'
allow lib/synth "$formats"
allow lib/sound_defs "$formats|lib/synth"
allow lib/ui lib/core
allow engine/api '../../lib/core|../../lib/ui'
allow engine/api1 engine/api1
allow engine/bundled engine/api
allow engine/platform "$api|lib/ui"
allow engine/files "$api|engine/platform"
allow engine/console "$api"
allow engine/world "$api|$formats"
allow engine/world/source "$api|$formats|lib/mesh|engine/world"
allow engine/light "$api|$formats|engine/platform|engine/world"
allow engine/audio "$api|$formats|lib/synth|lib/sound_defs|engine/platform"
allow engine/model "$api|lib/mesh|engine/platform"
allow engine/import "$api|$formats|lib/mesh|engine/platform|engine/model"
allow engine/render "$api|$formats|lib/mesh|engine/platform|engine/world|engine/light|engine/model"
engine="$api|$formats|engine/platform|engine/files|engine/console|engine/world|engine/audio|engine/model"
allow engine/host "$engine|engine/api1|engine/bundled"
allow engine/play "$engine|lib/ui|engine/render|engine/host"
game="$api|$formats|lib/mesh|lib/surface|lib/physics|game/binding"
allow game/binding "$game"
game="$game|lib/contact_audio|game/core"
allow game/core "$game"
allow game/props "$game"
allow game/player "$game|game/props"
allow game/entities "$game|game/props|game/player"
allow game/mods "$game|game/props|game/player|game/entities|engine/bundled"
allow game "$game|game/props|game/player|game/entities|game/mods"
allow client "$api|$formats|lib/mesh|lib/ui|lib/contact_audio"
allow tools/commands "$engine|engine/host|engine/light|tools/synth|lib/mesh|lib/synth|lib/sound_defs|lib/surface|game/binding"
allow tools/app "$engine|engine/host|engine/play|tools/commands"
allow tools/synth "$formats|lib/synth|engine/platform|engine/files"
allow tools/texgen "$api|engine/platform|engine/render"
allow tools/modelgen "$api|engine/platform|engine/render|tools/texgen"

fail 'has no rule in make/check-includes.sh' "$(find client engine game lib tools -name '*.[ch]' |
    sed 's|/[^/]*$||' | sort -u | grep -Evx "$ruled")"

private 'body|handles|internal' lib/physics
private 'bounce|casters|charts|exposure|gather|keys|rig|spots|survey' engine/light
private 'internal' lib/contact_audio
private 'script|key_words|rule_files' lib/surface
private 'tables' lib/sound_defs

# Others make libscuff's objects through its public functions, as another engine would.
fail 'is private to the libraries' "$(grep -rsnE 'lib/core/environment\.h|heap_(build|run)' client engine game tools)"
fail 'must go through lib/core/memory.h, to reach the allocator of the caller of libscuff' \
    "$(grep -rsnE '\b(malloc|calloc|realloc|aligned_alloc|strdup|free)\(' lib/core lib/formats lib/surface \
        lib/contact_audio lib/sound_defs lib/synth |
        grep -Ev '^lib/core/(heap|memory)\.c')"

confine 'SDL' engine/platform/
confine 'windows|shellapi|io\.h|fontconfig/' engine/platform/
confine 'unistd|dirent|dlfcn|fcntl|pthread|poll|signal|spawn|sys/' engine/platform/
confine 'iconv' lib/core/text.c
confine 'epoxy/|GL/' engine/render/
confine 'spng|turbojpeg|stb' 'engine/render/(image_|stb)'
confine 'ft2build|freetype/' engine/render/font.c
confine 'assimp/|jansson' engine/import/
confine 'libqhull' lib/mesh/
confine 'xxhash' engine/model/
confine 'ode/' lib/physics/
confine 'mpg123' engine/audio/codec_mp3.c
confine 'sndfile' engine/audio/codec_sndfile.c
confine 'vorbis/|ogg/' 'engine/audio/|tools/synth/'
exit $status
