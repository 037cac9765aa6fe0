/* Past each limit of docs/limits.md, the program says which it is, within 1 GiB, and ends of its own accord.
 * With --slow, it also tries those that take seconds or hundreds of megabytes to reach. */
#include "lib/core/bytes.h"
#include "tests/release/shell.h"

typedef struct Refusal {
    const char *name, *commands, *message;
} Refusal;

#define SURFACES " >scripts/surfaceproperties/a.txt; scuff check"
#define RULES " >sound/materials_a.txt; scuff check"
#define PARTICLES " >particles/a.cfg; sim"
#define ENTITIES " >maps/room.ent; sim"
#define RELAY "spawn trigger_relay targetname r target r"
/* An 8-bit mono WAV with no length of its own, so that it runs to the end of the file. */
#define WAV(rate)                                                                                            \
    "printf 'RIFF\\0\\0\\0\\0WAVEfmt \\20\\0\\0\\0\\1\\0\\1\\0" rate                                         \
    "\\0\\0\\0\\0\\1\\0\\10\\0data\\377\\377\\377\\177.'"
#define WAV_48K WAV("\\200\\273\\0\\0")
#define GROW(file, mebibytes) "dd if=/dev/null of=" file " bs=1048576 seek=" mebibytes " 2>/dev/null"

static const Refusal quick[] = {
    {"file size", GROW("maps/big.bsp", "257") "; scuff sim big", "limit of 256 MiB"},
    {"include depth",
     "for i in $(lines 40 @); do echo \"#include $((i + 1)).inc\" >$i.inc; done; echo '#include "
     "1.inc'" SURFACES,
     "deeper than the limit of 32"},
    {"include fan-out",
     "for i in $(lines 30 @); do lines 2 \"#include $((i + 1)).inc\" >$i.inc; done; : >31.inc\n"
     "echo '#include 1.inc'" SURFACES,
     "limit of 4096 files"},
    {"include circle", "echo '#base a.txt'" SURFACES, "includes itself"},
    {"base circle", "echo 'a { base b } b { base a }'" SURFACES, "circular base"},
    {"manifest", ": >e.txt; lines 4100 'file e.txt' >scripts/surfaceproperties_manifest.txt; scuff check",
     "limit of 4096 files"},
    {"against chain",
     "for i in $(lines 40 @); do echo \"s$i { base s$((i + 1)) against { wood { friction 1 } } }\"; "
     "done" SURFACES,
     "limit of 32 surfaces"},
    {"nested surface blocks", "lines 50000 'a {'" SURFACES, "no closing }"},
    {"nested soundDef blocks", "lines 50000 'a {' >sound/a.sndshd; scuff check", "no closing }"},
    {"nested shader blocks", "lines 50000 'a {' >scripts/a.shader; scuff check room", "no closing }"},
    {"rule name", "printf 'M %0300d\\n' 1" RULES, "limit of 255 bytes"},
    {"patterns", "lines 10001 'M a@*'" RULES, "10000 patterns"},
    {"effect layers", "lines 70 'r_part +a { count 1 }'" PARTICLES, "limit of 64 layers"},
    {"effect count", "echo 'r_part a { count 5000 }'" PARTICLES, "limit of 1024"},
    {"effect number", "echo 'r_part a { gravity 1e9 }'" PARTICLES, "limit of 1000000"},
    {"volume", "echo 'a { sample a.wav volume 100 }' >sound/a.sndshd; scuff check", "limit of 64"},
    {"sample rate", WAV("\\0\\0\\0\\1") " >sound/a.wav; sim 'play a.wav'", "limit of 768000"},
    {"sample length", WAV_48K " >sound/a.wav; " GROW("sound/a.wav", "33") "; sim 'play a.wav'",
     "limit of 33554432 frames"},
    {"entity keys", "{ echo {; lines 1100 '\"k@\" \"1\"'; echo }; }" ENTITIES, "limit of 1024 keys"},
    {"entities", "lines 65540 '{ \"classname\" \"mine\" }'" ENTITIES, "limit of 65536 entities"},
    {"a crowd", "lines 3000 '{ classname prop_physics surfdata wood spawnflags 8 }'" ENTITIES,
     "limit of 1024 solid things"},
    {"joints",
     "{ echo '{ classname prop_physics targetname a surfdata wood }'\n"
     "lines 1030 '{ classname phys_hinge attach1 a }'; }" ENTITIES,
     "limit of 1024 joints"},
    {"parent circle",
     "lines 1 '{ classname prop_physics targetname a parentname b } { classname prop_physics targetname b "
     "parentname a }'" ENTITIES,
     "cannot be its parent"},
    {"trigger circle", "sim '" RELAY "' 'ent_fire r'", "limit of 64 links"},
    {"trigger fan-out",
     "sim \"$(for i in $(lines 18 @); do lines 2 \"spawn trigger_relay targetname r$i target r$((i + 1))\"; "
     "done)\" 'ent_fire r1' >/dev/null",
     "limit of 100000 triggers in one tick"},
    {"output circle", "sim 'spawn logic_relay targetname r OnTrigger r' 'ent_fire r'", "limit of 1024 links"},
    {"multisource",
     "sim 'spawn multisource targetname m' \"$(lines 257 'spawn trigger_relay target m')\" 'sleep 0.1'",
     "limit of 256 sources"},
    {"template", "sim \"$(lines 257 'spawn info_target targetname a')\" 'spawn point_template Template01 a'",
     "limit of 256 entities"},
    {"waiting triggers", "sim '" RELAY " delay 0.01' '" RELAY " delay 0.01' 'ent_fire r' 'sleep 0.5'",
     "limit of 16384 waiting"},
    {"command words", "sim \"echo $(lines 300 a | tr '\\n' ' ')\"", "limit of 256 words"},
    {"exec circle", "lines 2 'exec a.cfg' >a.cfg; sim 'exec a.cfg'", "deeper than the limit of 32"}};

static const Refusal slow[] = {
    {"diagnostics", "lines 100010 'a {' >scripts/surfaceproperties/a.txt; sim", "the limit is 100000"},
    {"text size", GROW("sound/materials_a.txt", "129") "; scuff check", "limit of 128 MiB"},
    {"console script size", GROW("a.cfg", "250") "; sim 'exec a.cfg'", "limit of 128 MiB"},
    {"surfaces", "lines 500001 's@ { }'" SURFACES, "limit of 500000 surfaces"},
    {"values", "lines 450000 's@ { k1 1 k2 1 k3 1 k4 1 k5 1 k6 1 k7 1 k8 1 k9 1 }'" SURFACES,
     "limit of 4000000"},
    {"rules", "lines 2000001 'M t@'" RULES, "limit of 2000000 texture rules"},
    {"effects", "lines 65540 'r_part e@ { count 1 }'" PARTICLES, "limit of 65536 r_part"},
    {"colliders",
     "{ echo '{ classname prop_physics targetname a surfdata wood }'\n"
     "lines 1030 '{ classname prop_physics parentname a surfdata wood origin \"@ 0 0\" }'; }" ENTITIES,
     "limit of 1024 colliders"},
    {"contacts",
     "lines 65000 '{ classname prop_physics surfdata wood size 8 origin \"0 0 40\" }'" ENTITIES
     " 'sleep 0.05'",
     "limit of 262144 contacts"},
    {"memory in the solver",
     "ulimit -v 300000; lines 500 '{ classname prop_physics surfdata wood origin \"0 0 40\" }'" ENTITIES
     " 'sleep 0.05' 2>&1",
     "out of memory"},
    {"neighbours",
     "lines 3000 '{ classname prop_physics surfdata wood size 0.1 spawnflags 1 origin \"@e-3 0 40\" "
     "}'" ENTITIES " 'sleep 0.05'",
     "1048576 neighbours"},
    {"colliders in all",
     "rm maps/room.bsp; cp \"$ROOT/tests/data/lab.map\" maps/room.map\n"
     "lines 60000 '{ classname func_physbox model *7 spawnflags 8 origin \"@0 0 0\" }'" ENTITIES,
     "100000 in all"},
    {"samples in use",
     "for i in $(lines 20 @); do " WAV_48K
     " >sound/$i.wav; " GROW("sound/$i.wav", "30") "; done\n"
                                                   "sim \"$(lines 20 'play @.wav; sleep 0.02')\"",
     "limit of 512 MiB"},
    {"archive entries",
     "printf 'PACK\\14\\0\\0\\0\\100\\0\\0\\4' >a.pak; " GROW("a.pak", "65") "; scuff check",
     "limit of 1048576 files"}};

static void expect_refusal(Scratch *scratch, const char *commands, const char *message) {
    Ran ran = shell_run(scratch, commands);
    require(strstr(ran.err, message) || strstr(ran.out, message), "\"%s\" is not in: %.1000s%.1000s", message,
            ran.err, ran.out);
    assert_in_range(ran.status, 0, 1);
}

static void try_refusal(void **state) {
    const Refusal *refusal = *state;
    Scratch *scratch = shell_open();
    expect_refusal(scratch, refusal->commands, refusal->message);
    scratch_destroy(scratch);
}

/* Every entry is the whole file over again, as in an overlapping zip bomb. */
TEST(an_archive_cannot_expand_without_end) {
    enum { ENTRIES = 4096, ENTRY_SIZE = 64, SIZE = 12 + ENTRIES * ENTRY_SIZE };
    Scratch *scratch = shell_open();
    uint8_t *pak = ARENA_NEW(&scratch->arena, uint8_t, SIZE);
    snprintf((char *)pak, SIZE, "PACK");
    write_u32(pak + 4, 12);
    write_u32(pak + 8, ENTRIES * ENTRY_SIZE);
    for (size_t i = 0; i < ENTRIES; i++) {
        snprintf((char *)pak + 12 + i * ENTRY_SIZE, 56, "scripts/surfaceproperties/%zu.txt", i);
        write_u32(pak + 12 + i * ENTRY_SIZE + 60, SIZE);
    }
    scratch_write_bytes(scratch, "mod/a.pak", pak, SIZE);
    expect_refusal(scratch, "scuff check", "limit of 64 MiB plus 50 times");
    scratch_destroy(scratch);
}

int main(int argc, char **argv) {
    bool with_slow = argc > 1 && strcmp(argv[1], "--slow") == 0;
    struct CMUnitTest tests[1 + COUNT_OF(quick) + COUNT_OF(slow)] = {
        cmocka_unit_test(an_archive_cannot_expand_without_end)};
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(quick) + (with_slow ? COUNT_OF(slow) : 0); i++) {
        const Refusal *refusal = i < COUNT_OF(quick) ? &quick[i] : &slow[i - COUNT_OF(quick)];
        tests[count++] = (struct CMUnitTest){refusal->name, try_refusal, .initial_state = (void *)refusal};
    }
    return _cmocka_run_group_tests("limits", tests, count, NULL, NULL);
}
