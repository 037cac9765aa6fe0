/* Installs libscuff into a scratch folder, and builds against it from there. */
#include "game/binding/surface_set.h"
#include "lib/surface/pair.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The commands run in the scratch folder, and any of them that fails fails the test. */
static const char *run(Scratch *scratch, const char *commands) {
    Ran ran = scratch_run(
        scratch,
        "set -e; ROOT=$PWD; cd \"$GAME\"; LIB=$PWD/prefix/lib; HEADERS=$PWD/prefix/include/libscuff\n"
        "export LC_ALL=C PKG_CONFIG_LIBDIR=\"$LIB/pkgconfig\" LD_LIBRARY_PATH=\"$LIB\"\n"
        "STRICT='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wcast-qual -Werror'\n"
        "CLIENT=$ROOT/tests/library/client.c\n"
        "flags() { pkg-config \"$@\" libscuff; }\n"
        "client() { ./client \"$(flags --variable=contentdir)\"; }\n"
        "words() { grep -oE '\\b[A-Za-z_][A-Za-z0-9_]*' | sort -u; }\n%s",
        commands);
    require(ran.status == 0, "%s\nfailed with: %s%s", commands, ran.out, ran.err);
    return ran.out;
}

static int install(void **state) {
    *state = scratch_create();
    run(*state, "cd \"$ROOT\"; sh make/install.sh '' \"$GAME/prefix\" \"${SCUFF%/*}\" 1.2.3");
    return 0;
}

static int remove_scratch(void **state) {
    scratch_destroy(*state);
    return 0;
}

/* The client must print what the game has for the same surfaces. */
static void expect_the_games_answers(Scratch *scratch, const char *commands) {
    SurfaceSet *set = surface_set_load(scratch_content(scratch, true), NULL, NULL, true);
    const SurfaceTable *table = set->table;
    SurfaceId rubber = scuff_surfaces_find(table, "rubber");
    const char *expected =
        arena_format(&scratch->arena, "wood %.3f\nmetal %.3f\n",
                     surface_pair(table, scuff_surfaces_find(table, "wood"), rubber, false).friction,
                     surface_pair(table, scuff_surfaces_find(table, "metal"), rubber, false).friction);
    surface_set_free(set);
    assert_string_equal(run(scratch, commands), expected);
}

TEST(c_and_cpp_link_to_the_shared_library) {
    expect_the_games_answers(*state,
                             "cc -std=c99 $STRICT -o client \"$CLIENT\" $(flags --cflags --libs); client");
    assert_contains(run(*state, "readelf -d client"), "[libscuff.so.1]");
    expect_the_games_answers(
        *state, "c++ -std=c++11 $STRICT -o client -x c++ \"$CLIENT\" $(flags --cflags --libs); client");
}

TEST(each_header_stands_alone) {
    run(*state,
        "for header in \"$HEADERS\"/*.h; do\n"
        "    printf '#include <libscuff/%s>\\n' \"${header##*/}\" \"${header##*/}\" "
        ">\"alone_${header##*/}.c\"\n"
        "done\n"
        "for standard in c99 c11; do\n"
        "    cc -std=$standard $STRICT -Wstrict-prototypes -fsyntax-only $(flags --cflags) alone_*.c\n"
        "done\n"
        "for standard in c++11 c++20; do\n"
        "    c++ -std=$standard $STRICT -Wold-style-cast -fsyntax-only $(flags --cflags) -x c++ alone_*.c\n"
        "done");
}

/* Each unprefixed word of the headers is declared as the program's own object and tag, which fails if the
 * headers have taken it. */
TEST(the_headers_take_only_prefixed_names) {
    assert_string_equal(
        run(*state,
            "printf '#include \"%s\"\\n' \"$HEADERS\"/*.h >all.c\n"
            "printf '#include <%s.h>\\n' stdbool stddef stdint >standard.c\n"
            "{ cc -E -P -dD standard.c; echo const double enum float struct union void; } | words >standard\n"
            "unprefixed() { comm -23 - standard | grep -vE '^(scuff_|Scuff|SCUFF_)' || true; }\n"
            "cc -E -dM all.c | cut -d ' ' -f 2 | sed 's/(.*//' | words | unprefixed\n"
            "cc -E -P all.c | words | unprefixed | sed 's/.*/extern char &[3]; union & { int a; };/' >own.c\n"
            "grep -q 'char friction' own.c; cat all.c own.c | cc -std=c11 -fsyntax-only -x c -"),
        "");
}

TEST(both_libraries_export_what_the_headers_declare_and_nothing_else) {
    run(*state,
        "printf '#include \"%s\"\\n' \"$HEADERS\"/*.h | cc -E -P - | words | grep '^scuff_' >declared\n"
        "nm -D --defined-only -j \"$LIB/libscuff.so\" | sort | diff declared -\n"
        "nm -g --defined-only -j \"$LIB/libscuff.a\" | grep -v -e : -e '^$' | sort | diff declared -");
}

TEST(it_needs_only_the_c_library_and_never_prints_exits_or_opens) {
    assert_string_equal(
        run(*state,
            "readelf -d \"$LIB/libscuff.so\" | grep NEEDED | grep -vE '\\[(libc|libm|ld-.*)\\.so' || true\n"
            "{ nm -D -u \"$LIB/libscuff.so\"; nm -u \"$LIB/libscuff.a\"; } | words >used; grep -q iconv "
            "used\n"
            "grep -E 'exit|abort|assert|std(out|err)|^_*v?f?printf|put[sc]|write|open(64|at|dir)?$|getenv' "
            "used |\n"
            "    grep -v iconv_open || true"),
        "");
}

/* The engine has its own of every name that the library has inside, and a malloc that ends it. */
TEST(the_static_library_keeps_to_itself) {
    expect_the_games_answers(
        *state,
        "nm -g --defined-only \"${SCUFF%/*}\"/obj/library/lib/*/*.o |\n"
        "    awk 'NF == 3 && $3 !~ /^scuff_/ { print \"int \" $3 \" = 1;\" }' >engine.c; grep -q lexer_take "
        "engine.c\n"
        "printf 'void __wrap_%s(void) { __builtin_trap(); }\\n' malloc calloc realloc free >>engine.c\n"
        "cc -o client \"$CLIENT\" engine.c -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free \\\n"
        "    $(flags --cflags) \"$LIB/libscuff.a\" -lm; LD_LIBRARY_PATH= client");
}

TEST(a_program_with_shorter_structs_works) {
    expect_the_games_answers(
        *state,
        "mkdir -p shorter/libscuff; cp \"$HEADERS\"/*.h shorter/libscuff\n"
        "for field in '(.release)' '.shown;' '(.list)' '.stock_files;' '.effect;' 'float restitution;' \\\n"
        "    'surface_flags;' 'Kind kind;'; do\n"
        "    grep -q \"$field\" shorter/libscuff/*.h\n"
        "    sed -i \"/$field/,/^}/{/^}/!d}\" shorter/libscuff/base.h shorter/libscuff/surfaces.h "
        "shorter/libscuff/rules.h\n"
        "done\n"
        "cc -Ishorter -o client \"$CLIENT\" $(flags --libs); client");
}

TEST(a_program_with_longer_structs_works) {
    expect_the_games_answers(
        *state, "mkdir -p longer/libscuff; cp \"$HEADERS\"/*.h longer/libscuff\n"
                "sed -i '/^typedef struct .*{$/,/^}/s/^}/uint64_t later[2]; }/' longer/libscuff/*.h\n"
                "cc -Ilonger -DHAS_LATER_FIELDS -o client \"$CLIENT\" $(flags --libs); client");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_and_cpp_link_to_the_shared_library),
        cmocka_unit_test(each_header_stands_alone),
        cmocka_unit_test(the_headers_take_only_prefixed_names),
        cmocka_unit_test(both_libraries_export_what_the_headers_declare_and_nothing_else),
        cmocka_unit_test(it_needs_only_the_c_library_and_never_prints_exits_or_opens),
        cmocka_unit_test(the_static_library_keeps_to_itself),
        cmocka_unit_test(a_program_with_shorter_structs_works),
        cmocka_unit_test(a_program_with_longer_structs_works)};
    return cmocka_run_group_tests(tests, install, remove_scratch);
}
