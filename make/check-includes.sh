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
    fail "belongs in $2" "$(grep -rsnE "^#include <($1)" app client engine game tools | grep -Ev "^($2)")"
}

base='engine/api|engine/base'
allow engine/api engine/api
allow engine/base engine/api
allow engine/world "$base"
allow engine/audio "$base"
allow engine/platform "$base"
allow engine/render "$base|engine/world"
allow engine/host "$base|engine/world|engine/audio|engine/platform"
allow engine/play "$base|engine/world|engine/audio|engine/platform|engine/render|engine/host"
allow game/surface "$base"
allow game/physics "$base|game/surface"
allow game "$base|game/surface|game/physics"
allow client "$base"
allow tools "$base|engine/world|engine/audio|engine/platform|engine/host|game/surface"
allow tools/synth "$base"
allow tools/texgen "$base"

confine 'SDL' engine/platform/
confine 'unistd|dirent|dlfcn|fcntl|pthread|poll|signal|sys/' engine/platform/
confine 'epoxy/|GL/' engine/render/
confine 'ode/' game/physics/
confine 'vorbis/|ogg/' 'engine/audio/|tools/synth/'
exit $status
