#!/bin/sh
# usage: uninstall.sh DESTDIR PREFIX
# Removes the files that install.sh listed. Whatever else has been put in Scuff's folders stays.
set -eu
root=$1$2
manifest=lib/scuff/installed-files

if [ ! -f "$root/$manifest" ]; then
    echo "make install has put nothing in $root. Give the PREFIX that you installed with." >&2
    exit 1
fi
cd "$root"
grep -Fvx "$manifest" "$manifest" | tr '\n' '\0' | xargs -0 rm -f --
rm "$manifest"
for folder in lib/scuff share/scuff share/doc/scuff include/scuff include/scuff2 include/libscuff; do
    [ ! -d "$folder" ] || find "$folder" -depth -type d -empty -delete
done
echo "Removed Scuff from $root."
