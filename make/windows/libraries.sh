#!/usr/bin/env bash
# usage: libraries.sh CACHE [LIBRARY...]
# Cross-builds the libraries of recipes.sh into CACHE/prefix. One is built again only when its source, its
# recipe, the compiler or a library that it uses has changed.
set -euo pipefail
shopt -s nullglob inherit_errexit
here=$(cd "$(dirname "$0")" && pwd)
case $1 in
*[!A-Za-z0-9_./+@-]*)
    echo "The libraries cannot be built in '$1'. Set SCUFF_WINDOWS_CACHE to a path with no spaces or accents." >&2
    exit 2
    ;;
esac
mkdir -p "$1"/{sources,stamps,logs,prefix/{bin,include,lib/pkgconfig,licences}}
cache=$(cd "$1" && pwd)
prefix=$cache/prefix
shift

# Nothing that is meant for the machine's own builds may reach these.
unset CPPFLAGS LDFLAGS MAKEFLAGS MAKELEVEL PKG_CONFIG_PATH CPATH LIBRARY_PATH DESTDIR
host=x86_64-w64-mingw32
export CC=$host-gcc-posix CXX=$host-g++-posix AR=$host-ar PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
export CFLAGS="-O2 -Wa,-muse-unaligned-vector-move"
export CXXFLAGS=$CFLAGS
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck source=make/windows/recipes.sh
. "$here/recipes.sh"

with_cmake() {
    cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_RC_COMPILER=$host-windres -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE=-DNDEBUG \
        -DCMAKE_SHARED_LINKER_FLAGS="-static -s" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    ninja -C _build -j "$jobs" install
}

with_configure() {
    ./configure --host=$host --prefix="$prefix" --disable-shared --disable-maintainer-mode \
        --disable-dependency-tracking "$@"
}

# compile ARCHIVE FLAGS FILE...
compile() {
    local archive=$prefix/lib/lib$1.a flags=$2
    shift 2
    # shellcheck disable=SC2016,SC2086 # the inner shell expands them; one word a flag
    printf '%s\n' "$@" | xargs -P "$jobs" -I{} sh -c '"$@" -c -o "$0.o" "$0"' {} "$CC" $CFLAGS -DNDEBUG $flags
    rm -f "$archive"
    "$AR" qcs "$archive" "${@/%/.o}"
}

# describe PACKAGE LIBS [CFLAGS]: writes the pkg-config file.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nLibs: -L%s %s\nCflags: -I%s %s\n' \
        "$1" "$1" "$prefix/lib" "$2" "$prefix/include" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

version_of() {
    case $1 in
    installed:*) dpkg-query -W -f '${Version}\n' "${1#*:}" ;;
    *) sed -n '/^Version: /{s///p;q}' "$cache/sources/$1"/*.dsc ;;
    esac
}

unpack() {
    local patches=("$cache/sources/$1"/*.debian.tar.* "$cache/sources/$1"/*.diff.gz)
    if [ ${#patches[@]} -gt 0 ]; then
        dpkg-source --no-check --no-copy -x "$cache/sources/$1"/*.dsc "$2"
    else
        mkdir "$2"
        tar -xf "$cache/sources/$1"/*.orig.tar.* -C "$2" --strip-components=1
    fi
}

# Each library's folder of licences has the authors' own files, and Debian's list of who holds what.
keep_licences() {
    local library=$1 origin=$2 to=$prefix/licences/$1 file
    rm -rf "$to"
    mkdir "$to"
    case $origin in
    installed:*) cp "/usr/share/doc/${origin#*:}/copyright" "$to/copyright.txt" ;;
    *)
        for file in COPYING* LICEN[CS]E* README.ijg docs/FTL.TXT debian/copyright; do
            [ ! -f "$file" ] || cp "$file" "$to/$(basename "${file%.[tT][xX][tT]}").txt"
        done
        ;;
    esac
    echo "${origin#*:} $(version_of "$origin")" >"$to/.origin"
}

build() {
    local library=$1 origin=$2 work=$cache/work
    rm -rf "$work"
    case $origin in
    installed:*) mkdir "$work" ;;
    *) unpack "$origin" "$work" ;;
    esac
    cd "$work"
    keep_licences "$library" "$origin"
    "build_$library"
    rm -rf "$work"
}

exec 9>"$cache/lock"
if ! flock -n 9; then
    echo "Waiting for another build of the libraries in $cache."
    flock 9
fi

mapfile -t packages < <(awk 'NF && $2 !~ /^installed:/ { print $2 }' <<<"$libraries")
sh "$here/fetch.sh" "$cache/sources" "${packages[@]}"

toolchain="$("$CC" --version | head -n 1) $CFLAGS $prefix"
while read -r library origin _ uses; do
    [[ $library && ($# -eq 0 || " $* " == *" $library "*) ]] || continue
    stamp=$(
        echo "$toolchain $origin $(version_of "$origin")"
        declare -f "build_$library" with_cmake with_configure compile describe
        for used in $uses; do cat "$cache/stamps/$used"; done
    )
    stamp=$(sha256sum <<<"$stamp")
    [ "$stamp" != "$(cat "$cache/stamps/$library" 2>/dev/null)" ] || continue
    echo "Building $library $(version_of "$origin") for Windows"
    rm -f "$cache/stamps/$library"
    touch "$prefix/changed"
    # Not in a condition, where the shell would go on past a command that fails.
    set +e
    (
        set -e
        build "$library" "$origin"
    ) >"$cache/logs/$library.log" 2>&1 </dev/null 9>&-
    status=$?
    set -e
    if [ $status -ne 0 ]; then
        tail -n 20 "$cache/logs/$library.log" >&2
        echo "$library did not build. Its log is $cache/logs/$library.log." >&2
        exit 1
    fi
    echo "$stamp" >"$cache/stamps/$library"
done <<<"$libraries"
