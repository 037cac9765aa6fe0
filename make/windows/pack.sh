#!/usr/bin/env bash
# usage: pack.sh BUILD_FOLDER CACHE VERSION ZIP
# Packs the cross-build as one folder that plays wherever it is unpacked. It fails if a library has no licence,
# or if a program needs a DLL that is neither in the zip nor part of Windows.
set -euo pipefail
shopt -s nullglob inherit_errexit
umask 022
build=$1 cache=$2 version=$3 zip=$(realpath -m "$4")
host=x86_64-w64-mingw32
root=$build/zip/scuff-$version
windows_dlls='advapi32 bcrypt cfgmgr32 gdi32 imm32 kernel32 msvcrt ntdll ole32 oleaut32 opengl32 setupapi shell32
    shlwapi user32 version winmm'

# shellcheck source=make/windows/recipes.sh
. make/windows/recipes.sh

fail() {
    echo "The zip was not packed: $1" >&2
    exit 1
}

# put_tree PATH FOLDER...: the folders' files, without what was built or hidden in them.
put_tree() {
    local to=$root/$1
    shift
    mkdir -p "$to"
    tar -ch --exclude='.*' --exclude='*.so' --exclude='*.dll' --exclude='*.o' "$@" | tar -x -C "$to"
}

put_programs() {
    for file in scuff.exe scuff-import.exe game.dll client.dll SDL2.dll libsndfile.dll libmpg123-0.dll; do
        $host-strip -o "$root/$file" "$build/$file"
    done
    put_tree . -C "$build" fonts
}

put_sdk() {
    local headers
    # The module headers, and the plain types of lib/ that they include.
    mapfile -t headers < <($host-gcc-posix -MM -I. engine/{api,bundled}/*.h | grep -oE '[^ ]+\.h\b' |
        xargs realpath --relative-to=. | sort -u)
    put_tree sdk/include/scuff2 "${headers[@]}"
    install -D -m 644 -t "$root/sdk/include/scuff/engine/api" engine/api1/*.h
    put_tree sdk/include libscuff
    (cd "$root" && $host-gcc-posix -fsyntax-only -Isdk/include/scuff2 examples/*/game.c) ||
        fail "the example modules do not compile with its headers."
    mkdir "$root/sdk/lib"
    $host-strip -o "$root/sdk/lib/libscuff.dll" "$build/libscuff.dll"
    cp "$build"/libscuff.{dll.a,def} "$root/sdk/lib"
}

put_licences() {
    local to=$root/licences library shipping files origin package name
    mkdir -p "$to/common-licenses"
    cp make/packaging/windows-licences.txt "$to/README.txt"
    while read -r library origin shipping _; do
        [[ $library && $shipping != tests ]] || continue
        files=("$cache/prefix/licences/$library"/*)
        [[ ${#files[@]} -gt 0 && -s ${files[0]} ]] || fail "$library has no licence in $cache/prefix/licences."
        mkdir "$to/$library"
        cp "${files[@]}" "$to/$library"
        [ "$shipping" != lgpl ] || cp -r "$cache/sources/$origin" "$to/$library/source"
        printf '%-12s%s\n' "$library" "$(cat "$cache/prefix/licences/$library/.origin")" >>"$to/README.txt"
    done <<<"$libraries"
    for library in gcc:gcc-mingw-w64-base mingw-w64:mingw-w64-common; do
        package=${library#*:} library=${library%:*}
        install -D -m 644 "/usr/share/doc/$package/copyright" "$to/$library/copyright.txt"
        printf '%-12s%s %s\n' "$library" "$package" "$(dpkg-query -W -f '${Version}' "$package")" >>"$to/README.txt"
    done
    cp make/windows/{libraries,recipes}.sh "$to/sndfile/source"
    # Debian's lists refer to these by their place on a Debian machine.
    for name in /usr/share/common-licenses/*; do
        ! grep -qrF --include='*.txt' "$name" "$to" || cp -L "$name" "$to/common-licenses/${name##*/}.txt"
    done
}

check_imports() {
    local file imports dll
    for file in "$root"/*.{exe,dll} "$root"/sdk/lib/*.dll; do
        imports=$($host-objdump -p "$file" | sed -n 's/^\s*DLL Name: //p')
        for dll in $imports; do
            [ -f "${file%/*}/$dll" ] || grep -qiwF "${dll%.*}" <<<"$windows_dlls" ||
                fail "${file##*/} needs $dll, which is neither beside it nor part of Windows."
        done
    done
}

rm -rf "$build/zip" "$zip"
mkdir -p "$root"
put_programs
put_tree data gfx maps models particles scripts sound textures -C tools editors templates
put_tree . README.md docs examples
cp LICENSE "$root/LICENSE.txt"
put_sdk
put_licences
check_imports
(cd "$build/zip" && zip -qrX scuff.zip "scuff-$version")
mv "$build/zip/scuff.zip" "$zip"
rm -rf "$build/zip"
echo "Packed $4."
