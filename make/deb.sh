#!/bin/sh
# usage: deb.sh BUILD_FOLDER VERSION
# Packs what install.sh installs. It needs no root. DEB_MAINTAINER sets the Maintainer field.
set -eu
umask 022
build=$1
version=$2
architecture=$(dpkg --print-architecture)
work=$build/deb
tree=$work/debian/scuff
code='usr/bin/scuff usr/lib/scuff/scuff-import usr/lib/scuff/game.so usr/lib/scuff/client.so'

rm -rf "$work"
sh make/install.sh "$tree" /usr "$build" "$version" >/dev/null
rm "$tree/usr/lib/scuff/installed-files" # dpkg keeps its own list
gzip -9n "$tree/usr/share/man/man1/scuff.1"
mkdir "$tree/DEBIAN"
echo "libscuff 1 scuff (>= $version)" >"$tree/DEBIAN/shlibs"
echo 'activate-noawait ldconfig' >"$tree/DEBIAN/triggers"
strip --strip-debug "$tree/usr/lib/libscuff.a"
for file in $code "usr/lib/$(readlink "$tree/usr/lib/libscuff.so.1")"; do
    strip --strip-unneeded "$tree/$file"
    set -- "$@" "debian/scuff/$file"
done
shift 2

echo 'Source: scuff' >"$work/debian/control" # dpkg-shlibdeps runs only beside such a file
libraries=$(cd "$work" && dpkg-shlibdeps -O "$@")
{
    echo "Package: scuff"
    echo "Version: $version"
    echo "Architecture: $architecture"
    echo "Maintainer: ${DEB_MAINTAINER:-The Scuff contributors}"
    echo "Installed-Size: $(du -sk "$tree/usr" | cut -f 1)"
    # libepoxy loads OpenGL at run time, and fontconfig finds the font then.
    echo "Depends: ${libraries#*Depends=}, libgl1, fonts-dejavu-core"
    cat make/packaging/control
} >"$tree/DEBIAN/control"
(cd "$tree" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zxz -z1 --build "$tree" "$build/scuff_${version}_$architecture.deb"
rm -rf "$work"
