#!/bin/sh
# usage: headers.sh FOLDER
# Fills the folder with this machine's headers of the libraries, and with none of its C library's, so that code
# can be checked for Windows before any library is built for it.
set -eu
rm -rf "$1"
mkdir -p "$1"

# borrow PACKAGE NAME...: copies the files or folders, from wherever the compiler would find them.
borrow() {
    folders=$(PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 pkg-config --cflags-only-I "$1" | sed 's/^-I//; s/ -I/ /g')
    shift
    for name; do
        for folder in $folders /usr/include "/usr/include/$(cc -print-multiarch)"; do
            [ -e "$folder/$name" ] || continue
            cp -RL "$folder/$name" "$to"
            continue 2
        done
        echo "The header $name is missing. Run: make deps" >&2
        exit 1
    done
}

to=$1
borrow sdl2 SDL2
borrow ode ode
borrow vorbisfile vorbis ogg
borrow sndfile sndfile.h
borrow libmpg123 mpg123.h fmt123.h
borrow epoxy epoxy KHR
borrow cglm cglm stb
borrow spng spng.h
borrow libturbojpeg turbojpeg.h
borrow freetype2 ft2build.h freetype
borrow libzip zip.h zipconf.h
borrow libxxhash xxhash.h
borrow assimp assimp
borrow jansson jansson.h jansson_config.h
borrow qhull_r libqhull_r
borrow cmocka cmocka.h
cp make/windows/iconv.h "$to"
# SDL's own says what Linux has.
{
    echo '#include "SDL_platform.h"'
    printf '#define %s 1\n' STDC_HEADERS HAVE_STDINT_H HAVE_STDIO_H HAVE_STRING_H HAVE_MATH_H
} >"$to/SDL2/SDL_config.h"
