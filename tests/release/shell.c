#include "tests/release/shell.h"

Scratch *shell_open(void) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "mod/maps/room.bsp", "tests/fuzz/seeds/quake/room30.bsp");
    return scratch;
}

Ran shell_run(Scratch *scratch, const char *commands) {
    static const char prelude[] =
        "ROOT=$PWD; cd \"$GAME/mod\" || exit; mkdir -p scripts/surfaceproperties sound particles\n"
        "scuff() { \"$SCUFF\" \"$@\" --game .; }\n"
        "sim() { printf '%s\\n' \"$@\" | scuff sim room --exec -; }\n"
        "lines() { TEXT=$2 awk -v n=\"$1\" 'BEGIN { k = split(ENVIRON[\"TEXT\"], part, \"@\")\n"
        "    for (i = 1; i <= n; i++) { s = part[1]; for (j = 2; j <= k; j++) s = s i part[j]; print s } }'; "
        "}\n";
    Ran ran = scratch_run(scratch, "%s%s%s", UNDER_ASAN ? "" : LIMIT_MEMORY "\n", prelude, commands);
    require(!strstr(ran.err, "Sanitizer") && !strstr(ran.err, "out of memory"), "%s", ran.err);
    return ran;
}
