#!/bin/sh
# Runs the cmocka programs named, several at a time, shows the output of those that fail, and adds up.
# Those for Windows need tests/windows/wine.sh around this.
set -u

# Models are imported afresh in each run, and the user's own cache is left alone.
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT

# shellcheck disable=SC2016 # the inner shell expands $1
printf '%s\n' "$@" | xargs -P "${TEST_JOBS:-$(getconf _NPROCESSORS_ONLN)}" -n 1 \
    sh -c 'case $1 in *.exe) timeout 1800 wine "$1" ;; *) "$1" ;; esac >"$1.log" 2>&1 </dev/null
        echo "exit status $?" >>"$1.log"' run

passed=0
failed=0
skipped=0
for program; do
    log=$program.log
    good=$(grep -ac '^\[       OK \]' "$log")
    left_out=$(grep -ac '^\[  REASON  \]' "$log")
    bad=$(($(grep -ac '^\[ RUN      \]' "$log") - good - left_out))
    # A sanitizer can fail a program after its last test has passed.
    if [ "$bad" -eq 0 ] && { [ $((good + left_out)) -eq 0 ] || [ "$(tail -n 1 "$log")" != "exit status 0" ]; }; then
        bad=1
    fi
    if [ "$bad" -eq 0 ]; then
        echo "ok    ${program#*/tests/} ($good)"
    else
        echo "FAIL  ${program#*/tests/}"
        grep -av '^\[       OK \]' "$log" | tail -n 60 | sed 's/^/      /'
    fi
    tr -d '\r' <"$log" | awk '/^\[ RUN      \]/ { test = substr($0, 14) }
        /^\[  REASON  \]/ { print "skip    " test ": " substr($0, 14) }'
    skipped=$((skipped + left_out))
    passed=$((passed + good))
    failed=$((failed + bad))
done
[ "$skipped" -eq 0 ] || echo "$skipped skipped"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
