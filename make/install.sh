#!/bin/sh
# usage: install.sh DESTDIR PREFIX BUILD_FOLDER VERSION
# The program finds the rest from its own place, so the installed tree may be moved.
set -eu
umask 022
prefix=$2
root=$1$2
# A relative DESTDIR must still hold in another folder.
case $root in /*) ;; *) root=$PWD/$root ;; esac
build=$3
version=$4
manifest=lib/scuff/installed-files

case $prefix in
/*) ;;
*) echo "PREFIX must be an absolute path, not '$prefix'." >&2 && exit 2 ;;
esac
if ! mkdir -p "$root/lib/scuff" || [ ! -w "$root/lib/scuff" ]; then
    echo "Cannot write to $root. Use sudo, or a folder of your own: make install PREFIX=\"\$HOME/.local\"" >&2
    exit 1
fi

# An earlier version's files go first: a sound script left behind would still be read.
if [ -f "$root/$manifest" ]; then
    sh make/uninstall.sh "$1" "$2" >/dev/null
    mkdir -p "$root/lib/scuff"
fi
echo "$manifest" >"$root/$manifest"

# put MODE SOURCE PATH
put() {
    echo "$3" >>"$root/$manifest"
    mkdir -p "$root/${3%/*}"
    install -m "$1" "$2" "$root/$3"
}

# put_link TARGET PATH
put_link() {
    echo "$2" >>"$root/$manifest"
    ln -sfn "$1" "$root/$2"
}

# put_package NAME TEMPLATE: a file for pkg-config.
put_package() {
    put 644 /dev/null "lib/pkgconfig/$1.pc"
    {
        printf 'prefix=%s\n' "$prefix" | sed 's/ /\\ /g'
        sed "s/@VERSION@/$version/; s/@PACKAGE@/$1/" "make/packaging/$2.pc"
    } >"$root/lib/pkgconfig/$1.pc"
}

# put_tree PATH FOLDER...: the folders' files, with the paths that they have here.
put_tree() {
    to=$1
    shift
    find "$@" -type d ! -path '*/.*' | while IFS= read -r folder; do
        mkdir -p "$root/$to/$folder"
        set --
        for file in "$folder"/*; do
            if [ -f "$file" ] && [ "${file%.so}" = "$file" ]; then
                set -- "$@" "$file"
                echo "$to/$file"
            fi
        done >>"$root/$manifest"
        [ $# -eq 0 ] || install -m 644 "$@" "$root/$to/$folder"
    done
}

put 755 "$build/scuff" bin/scuff
put 755 "$build/scuff-import" lib/scuff/scuff-import
put 644 "$build/game.so" lib/scuff/game.so
put 644 "$build/client.so" lib/scuff/client.so
put_tree share/scuff gfx maps models particles scripts sound textures
(cd tools && put_tree share/scuff editors templates)
# Version 1 of the module API keeps the include path and the package name that it was released with.
for header in engine/api1/*.h; do
    put 644 "$header" "include/scuff/engine/api/${header##*/}"
done
put_tree include/scuff2 engine/api
# The module headers share these types with the libraries.
for header in core/colour core/content core/diagnostics core/map_geometry core/mesh core/shape core/sound_id core/tick core/touch core/vec ui/menu_input; do
    put 644 "lib/$header.h" "include/scuff2/lib/$header.h"
done
library=libscuff.so.1.$(sed -n 's/^#define SCUFF_LIBRARY_VERSION //p' libscuff/base.h)
put 644 "$build/libscuff.so" "lib/$library"
put_link "$library" lib/libscuff.so.1
put_link libscuff.so.1 lib/libscuff.so
put 644 "$build/libscuff.a" lib/libscuff.a
put_tree include libscuff
put_tree share/doc/scuff docs examples
put 644 README.md share/doc/scuff/README.md
put 644 LICENSE share/doc/scuff/copyright
put 644 docs/scuff.1 share/man/man1/scuff.1
put 644 tools/app/scuff.bash share/bash-completion/completions/scuff
put 644 make/packaging/scuff.desktop share/applications/scuff.desktop
put 644 tools/editors/trenchbroom/Icon.png share/pixmaps/scuff.png

put_package scuff scuff
put_package scuff2 scuff
put_package libscuff libscuff
echo "Installed $root/bin/scuff."
