#!/bin/sh
# Makes sure of the system packages for the groups named, such as build and test. On Debian and Ubuntu, and in
# MSYS2, it installs those that are missing; elsewhere it prints the line that does.
set -eu

# group, how to tell that it is there, then its name for apt, dnf, pacman and brew ("-": not needed)
table='
build cmd:cc gcc gcc gcc -
build cmd:make make make make -
build file:/usr/include/stdio.h libc6-dev glibc-devel glibc -
build cmd:pkg-config pkg-config pkgconf-pkg-config pkgconf pkgconf
build pc:sdl2 libsdl2-dev SDL2-devel sdl2-compat sdl2
build pc:ode libode-dev ode-devel ode ode
build pc:vorbisfile libvorbis-dev libvorbis-devel libvorbis libvorbis
build pc:sndfile libsndfile1-dev libsndfile-devel libsndfile libsndfile
build pc:libmpg123 libmpg123-dev mpg123-devel mpg123 mpg123
build pc:epoxy libepoxy-dev libepoxy-devel libepoxy libepoxy
build pc:cglm libcglm-dev cglm-devel cglm cglm
build header:stb/stb_image.h libstb-dev stb-devel stb -
build pc:spng libspng-dev libspng-devel libspng libspng
build pc:libturbojpeg libturbojpeg0-dev turbojpeg-devel libjpeg-turbo jpeg-turbo
build pc:freetype2 libfreetype-dev freetype-devel freetype2 freetype
build pc:fontconfig libfontconfig-dev fontconfig-devel fontconfig fontconfig
build font:DejaVuSansMono fonts-dejavu-core dejavu-sans-mono-fonts ttf-dejavu font-dejavu
build pc:libzip libzip-dev libzip-devel libzip libzip
build pc:libxxhash libxxhash-dev xxhash-devel xxhash xxhash
build pc:assimp libassimp-dev assimp-devel assimp assimp
build pc:jansson libjansson-dev jansson-devel jansson jansson
build pc:qhull_r libqhull-dev qhull-devel qhull qhull
build any libgl1-mesa-dri mesa-dri-drivers mesa -
test pc:cmocka libcmocka-dev libcmocka-devel cmocka cmocka
test cmd:c++ g++ gcc-c++ gcc -
test cmd:xvfb-run xvfb xorg-x11-server-Xvfb xorg-server-xvfb -
test cmd:xauth xauth xorg-x11-xauth xorg-xauth -
test cmd:xdotool xdotool xdotool xdotool -
wine cmd:wine wine wine wine -
wine cmd:wine wine64 - - -
wine any libgl1 libglvnd-glx libglvnd -
wine any libgl1-mesa-dri mesa-dri-drivers mesa -
wine cmd:xvfb-run xvfb xorg-x11-server-Xvfb xorg-server-xvfb -
wine cmd:xauth xauth xorg-x11-xauth xorg-xauth -
wine cmd:xdotool xdotool xdotool xdotool -
wine cmd:import imagemagick ImageMagick imagemagick -
wine cmd:sox sox sox sox -
wine cmd:unzip unzip unzip unzip -
wine cmd:cc gcc gcc gcc -
wine file:/usr/include/stdio.h libc6-dev glibc-devel glibc -
clang cmd:clang clang clang clang llvm
clang cmd:clang libclang-rt-dev compiler-rt compiler-rt -
clang cmd:clang llvm llvm llvm -
lint cmd:clang-format clang-format clang-tools-extra clang clang-format
lint cmd:clang-tidy clang-tidy clang-tools-extra clang llvm
lint cmd:shellcheck shellcheck ShellCheck shellcheck shellcheck
mingw cmd:x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-posix mingw64-gcc mingw-w64-gcc mingw-w64
deb cmd:dpkg-shlibdeps dpkg-dev dpkg-dev dpkg dpkg
time file:/usr/bin/time time time time -
'

# Only Debian and Ubuntu can build the libraries for Windows.
for name in make g++-mingw-w64-x86-64-posix pkgconf dpkg-dev xz-utils bzip2 cmake ninja-build meson nasm zip \
    libcglm-dev libstb-dev libutfcpp-dev rapidjson-dev fonts-dejavu-core; do
    table="${table}windows any $name - - -
"
done

# MSYS2 has pacman too, but names of its own. pacman -T prints those that are missing.
if [ -n "${MINGW_PACKAGE_PREFIX:-}" ]; then
    wanted=
    for name in gcc pkgconf SDL2 ode libvorbis libsndfile mpg123 libepoxy cglm stb libspng libjpeg-turbo \
        freetype ttf-dejavu libzip xxhash assimp jansson qhull libiconv cmocka; do
        wanted="$wanted $MINGW_PACKAGE_PREFIX-$name"
    done
    # shellcheck disable=SC2086 # one word a package
    missing=$(pacman -T $wanted | tr '\n' ' ')
    [ -n "$missing" ] || exit 0
    echo "Installing the missing system packages: $missing"
    # shellcheck disable=SC2086
    exec pacman -S --needed --noconfirm $missing
fi

manager=
for candidate in apt-get dnf pacman brew; do
    if command -v "$candidate" >/dev/null; then
        manager=$candidate
        break
    fi
done

is_present() {
    if [ "$manager" = apt-get ]; then
        # pkg-config is a virtual package on newer releases.
        [ "$1" = cmd:pkg-config ] && command -v pkg-config >/dev/null && return
        dpkg-query -W -f '${Status}\n' "$2" 2>/dev/null | grep -q ' installed$'
        return
    fi
    case $1 in
    cmd:*) command -v "${1#*:}" >/dev/null ;;
    pc:*) pkg-config --exists "${1#*:}" 2>/dev/null ;;
    font:*) [ -n "$(fc-list "${1#*:}" 2>/dev/null)" ] ;;
    file:*) [ -e "${1#*:}" ] ;;
    header:*) echo "#include <${1#*:}>" | cc -E - >/dev/null 2>&1 ;;
    esac
}

missing=
while read -r group probe apt dnf pacman brew; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    case $manager in dnf) name=$dnf ;; pacman) name=$pacman ;; brew) name=$brew ;; *) name=$apt ;; esac
    if [ "$name" != - ] && ! is_present "$probe" "$name"; then
        missing="$missing $name"
    fi
done <<TABLE
$table
TABLE
[ -n "$missing" ] || exit 0

case $manager in
apt-get)
    echo "Installing the missing system packages:$missing"
    sudo=
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install$missing" >&2
            exit 1
        fi
        sudo=sudo
    fi
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # one word a package
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    exit
    ;;
dnf) line="sudo dnf install$missing" ;;
pacman) line="sudo pacman -S --needed$missing" ;;
brew) line="brew install$missing" ;;
*) line="(with your package manager; these are Debian's names)$missing" ;;
esac
printf 'Some system packages are missing. Install them, then run make again:\n  %s\n' "$line" >&2
exit 1
