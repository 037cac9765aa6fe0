#!/bin/sh
# Holds each folder to the includes that docs/architecture.md allows it. The rules have no circles.
set -u
status=0

fail() {
    if [ -n "$2" ]; then
        printf '%s\n' "$2" | sed "s|\$|  <- $1|"
        status=1
    fi
}

# allow FOLDER 'FOLDER|FOLDER...': what the files directly in FOLDER may include besides each other.
allow() {
    fail "$1 may include only $2" "$(grep -Hsn '^#include "' "$1"/*.[ch] |
        grep -Ev "#include \"(($1|$2)/)?[^/]*\"")"
}

# confine 'HEADER|HEADER...' 'FOLDER|FOLDER...': where a library may be used, outside tests and benchmarks.
confine() {
    fail "belongs in $2" "$(grep -rsnE "^#include <($1)" client engine game lib tools | grep -Ev "^($2)")"
}

api='engine/api|lib/core'
formats="lib/core|lib/formats"
allow lib/core lib/core
allow lib/formats lib/core
allow lib/surface "$formats"
allow lib/contact_audio 'lib/core|lib/surface'
allow lib/synth lib/core
allow lib/ui lib/core
allow engine/api '../../lib/core|../../lib/ui'
allow engine/api1 engine/api1
allow engine/platform "$api|lib/ui"
allow engine/files "$api|engine/platform"
allow engine/console "$api"
allow engine/world "$api|$formats"
allow engine/audio "$api|$formats|engine/platform"
allow engine/render "$api|$formats|engine/platform|engine/world"
engine="$api|$formats|engine/platform|engine/files|engine/console|engine/world|engine/audio"
allow engine/host "$engine|engine/api1"
allow engine/play "$engine|lib/ui|engine/render|engine/host"
allow game/binding "$api|$formats|lib/surface"
allow game/physics "$api|lib/surface|game/binding"
allow game "$api|$formats|lib/surface|game/binding|game/physics"
allow client "$api|$formats|lib/ui|lib/contact_audio"
allow tools/commands "$engine|engine/host|lib/surface|game/binding"
allow tools/app "$engine|engine/host|engine/play|tools/commands"
allow tools/synth "$formats|lib/synth|engine/platform|engine/files"
allow tools/texgen "$api|engine/platform|engine/render"

confine 'SDL' engine/platform/
confine 'unistd|dirent|dlfcn|fcntl|pthread|poll|signal|sys/' engine/platform/
confine 'iconv' lib/core/text.c
confine 'epoxy/|GL/' engine/render/
confine 'spng|turbojpeg|stb' 'engine/render/(image_|stb)'
confine 'ft2build|freetype/|fontconfig/' engine/render/font.c
confine 'ode/' game/physics/
confine 'vorbis/|ogg/' 'engine/audio/|tools/synth/'
exit $status
