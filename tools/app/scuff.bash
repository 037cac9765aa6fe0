# shellcheck shell=bash
# Bash completion for scuff. Commands and flags come from its --help, and names from its listings.

# Offers those lines of standard input that start with $1. Names come from strangers' files, so they never
# pass through compgen -W, which would expand them.
_scuff_offer() {
    local line
    while IFS= read -r line; do
        if [[ ${line,,} == "${1,,}"* ]]; then
            printf -v line %q "$line"
            COMPREPLY+=("$line")
        fi
    done
}

# Lists the bundled models and the folders' own. Asking the program for a mod's would import each one.
_scuff_models() {
    local folder
    "$1" models | sed '1d; s/  .*//'
    for folder in "${@:2}"; do
        (cd "$folder" && find models -type f | grep -iE '\.(glb|gltf|obj|iqm|vvm|md3|mdl)$')
    done
}

_scuff() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]}
    local flags=() folders=() i map
    COMPREPLY=()
    for ((i = 1; i < ${#COMP_WORDS[@]} - 1; i++)); do
        if [[ ${COMP_WORDS[i]} == --game ]]; then
            folders+=("${COMP_WORDS[i + 1]/#\~/$HOME}")
            flags+=(--game "${folders[-1]}")
        fi
    done
    # With no reply, bash offers file names.
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --game | --exec | --wav | --seconds | --seed | --size | --speed | -o) return ;;
    --format) command=format-$command ;;
    --shape) command=shapes ;;
    editor) command=editors ;;
    esac
    [[ $word == -* ]] && ((COMP_CWORD > 1)) && command=flags
    ((COMP_CWORD == 1)) && command=commands
    _scuff_offer "$word" < <(
        case $command in
        commands) "$program" --help | sed -n 's/^scuff \([a-z]*\) .*/\1/p' ;;
        flags) "$program" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z-]+| -o ' | tr -d ' ' | sort -u ;;
        format-fgd) printf '%s\n' fgd def source markdown ;;
        format-surfaces) echo script ;;
        shapes) printf '%s\n' box sphere cylinder capsule ;;
        editors) echo trenchbroom ;;
        surfaces) "$program" surfaces "${flags[@]}" | sed '1d; s/  .*//' ;;
        models) _scuff_models "$program" "${folders[@]}" ;;
        audition)
            "$program" surfaces "${flags[@]}" | sed '1d; s/  .*//'
            _scuff_models "$program" "${folders[@]}"
            ;;
        sounds) "$program" sounds "${flags[@]}" | sed '1d; s/  .*//' ;;
        play | sim | textures | check | report)
            echo showcase
            for i in "${folders[@]}"; do
                for map in "$i"/maps/*.bsp; do
                    [[ -f $map ]] && basename "$map" .bsp
                done
                for map in "$i"/maps/*.map "$i"/mapsrc/*.map; do
                    [[ -f $map ]] && basename "$map"
                done
            done
            ;;
        esac 2>/dev/null
    )
}

complete -o default -F _scuff scuff
