#!/bin/sh
# usage: check-growth.sh FOLDER
# Holds the module headers under FOLDER to the rules of docs/modules.md, and prints each breach.
set -eu
layout=$1/engine/api/layout.h

preprocess() {
    find "$1" -name game.h -o -name client.h -o -name classes.h | sort -r | xargs cat |
        cc -std=c11 -E -P -I"$1" - | tr -s ' \n' '  '
}

list_constants() {
    preprocess "$1" | grep -oE '\b[A-Z][A-Z_]+ = [0-9]+' | grep -v API_VERSION
}

# Prints each named struct and enum of the headers on a line, as "struct Line { Vec3 from, to; ... }".
list_types() {
    preprocess "$1" |
        sed 's/_Alignas([0-9]*) //g; s/, EVENT_KIND_COUNT//' | grep -oE '(struct|enum) [A-Z]\w* \{[^}]*\}'
}

present=$(list_types "$1/engine/api")
records=$(grep -oE 'RECORD_OF(_RUNS)?\(\w+' "$layout" | cut -d'(' -f2 | tr '\n' ' ')
records="$records View"

# What version 1 had stays as it was, and only records and three enums may have more after it.
list_types engine/api1 | while read -r keyword name body; do
    case " $records EventKind Shape KeyType " in
    *" $name "*) kept=${body% \}} rule='may grow only at its end' ;;
    *) kept=$body rule='is frozen' ;;
    esac
    case $name in
    GameImport | GameExport | ClientImport | ClientExport) ;;
    *) printf '%s\n' "$present" | grep -qF "$keyword $name $kept" || echo "$name $rule" ;;
    esac
done

list_constants engine/api1 | grep -vxF "$(list_constants "$1/engine/api")" | sed 's/ =.*/ is frozen/'

for name in $records; do
    last=$(printf '%s\n' "$present" | grep "^struct $name " |
        sed -E 's/; \}$//; s/.*[;{]//; s/.*\(\*(\w+)\).*/\1/; s/\[.*//; s/.*\W//')
    case $name.$last in
    VoiceParams.*) pattern="LAST_VOICE_FIELD $last\$" ;;
    View.*) pattern="view\\.$last\\)" ;;
    *.voice) pattern="VOICE_RUN\\($name\\)\\)" ;;
    *) pattern="\\($name, \\w+, $last\\)" ;;
    esac
    grep -qE "$pattern" "$layout" || echo "layout.h leaves out $name.$last"
done
