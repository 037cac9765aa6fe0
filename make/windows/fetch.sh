#!/bin/sh
# usage: fetch.sh FOLDER PACKAGE...
# Downloads each of the distribution's source packages that FOLDER/PACKAGE does not hold yet. apt is given
# the machine's own sources as deb-src, and lists of its own, so it needs no root and changes nothing in /etc.
set -eu
folder=$1
shift

missing=
for package; do
    [ -d "$folder/$package" ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Fetching source packages:$missing"
apt=$folder/.apt
rm -rf "$apt"
mkdir -p "$apt/lists/partial" "$apt/sources"
list='' parts=''
eval "$(apt-config shell list Dir::Etc::sourcelist/f parts Dir::Etc::sourceparts/d)"
for file in "$list" "$parts"*.list; do
    [ ! -r "$file" ] || sed -n 's/^[[:space:]]*deb\(-src\)\{0,1\}[[:space:]]\{1,\}/deb-src /p' "$file"
done | sort -u >"$apt/sources.list"
for file in "$parts"*.sources; do
    [ ! -r "$file" ] || sed 's/^types:.*/Types: deb-src/I' "$file" >"$apt/sources/${file##*/}"
done
# The hooks of an update are for the system's lists. apt's own user may not be able to reach this folder.
cat >"$apt/apt.conf" <<CONF
Dir::Etc::sourcelist "$apt/sources.list";
Dir::Etc::sourceparts "$apt/sources";
Dir::State::lists "$apt/lists";
Dir::Cache "$apt";
Acquire::GzipIndexes "false";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF

# A third party's repository may have no sources, or be gone. That matters only if a package is then missing.
apt-get -c "$apt/apt.conf" -q update >"$apt/log" 2>&1 || true

# download PACKAGE VERSION
# This leaves out the authors' signatures, which not every mirror has. apt checks each file against the signed lists.
download() (
    rm -rf "$apt/new"
    mkdir "$apt/new"
    cd "$apt/new"
    for part in dsc tar diff; do
        apt-get -c ../apt.conf -q source --download-only --only-source "--$part-only" "$1=$2" >>../log 2>&1 && continue
        [ "$part" = diff ] && [ "$2" = "$oldest" ] || exit
        rm -f ./*.debian.tar.* ./*.diff.gz
        echo "warning: the patches of $1 $2 could not be fetched, so it is built as its authors released it." >&2
    done
)

# Prints a package's versions, the newest first.
versions() {
    apt-cache -c "$apt/apt.conf" showsrc --only-source "$1" 2>>"$apt/log" | sed -n 's/^Version: //p' | sort -urV
}

for package in $missing; do
    known=$(versions "$package")
    oldest=$(echo "$known" | tail -n 1)
    for version in $known; do
        if download "$package" "$version"; then
            mv "$apt/new" "$folder/$package"
            continue 2
        fi
        echo "warning: the source of $package $version could not be fetched; an older one may lack its fixes." >&2
    done
    grep '^[EW]' "$apt/log" >&2 || true
    echo "apt could not fetch the source of $package. Its log is $apt/log." >&2
    exit 1
done
rm -rf "$apt"
