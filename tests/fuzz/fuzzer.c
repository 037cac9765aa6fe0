#include "tests/fuzz/fuzzer.h"

#include "engine/files/files.h"
#include "lib/core/diagnostic_log.h"
#include "tests/fuzz/memory_content.h"
#include "tests/fuzz/targets.h"

typedef struct TargetDef {
    const char *name; /* also that of its folders in tests/fuzz/seeds and tests/fuzz/found */
    const char *path;
    Target *run;
} TargetDef;

static const TargetDef targets[] = {{"surfaces", "scripts/surfaceproperties/input.txt", fuzz_surfaces},
                                    {"rules", "sound/materials_input.txt", fuzz_surfaces},
                                    {"propdata", "scripts/propdata.txt", fuzz_propdata},
                                    {"sounddefs", "sound/input.sndshd", fuzz_sounddefs},
                                    {"sample", "sound/tone.wav", fuzz_sample},
                                    {"archive", "input.pak", fuzz_archive},
                                    {"quake", ROOM_PATH, fuzz_map},
                                    {"quake3", ROOM_PATH, fuzz_map},
                                    {"source", "maps/input.map", fuzz_map},
                                    {"quake_mdl", "models/input.mdl", fuzz_model},
                                    {"studio_mdl", "models/input.mdl", fuzz_model},
                                    {"md3", "models/input.md3", fuzz_model},
                                    {"iqm", "models/input.vvm", fuzz_iqm},
                                    {"obj", "models/input.obj", fuzz_obj},
                                    {"gltf", "models/input.gltf", fuzz_gltf},
                                    {"packed", "input.packed", fuzz_packed},
                                    {"wad", "input.wad", fuzz_wad},
                                    {"image", "textures/input.tga", fuzz_image},
                                    {"materials", "scripts/input.shader", fuzz_materials},
                                    {"particles", "particles/input.cfg", fuzz_particles},
                                    {"entities", "maps/room.ent", fuzz_entities},
                                    {"wiring", "wiring.txt", fuzz_wiring},
                                    {"console", "input.cfg", fuzz_console},
                                    {"config", "config.cfg", fuzz_config},
                                    {"recipes", "sound/recipes/input.txt", fuzz_recipes}};

/* What lies under every input: where it is on disk, and in the game folders. */
static const char *const base_paths[][2] = {{"tests/fuzz/base.txt", "about.txt"},
                                            {"tests/fuzz/seeds/sample/16_bit.wav", "sound/tone.wav"},
                                            {"tests/fuzz/seeds/quake/room30.bsp", ROOM_PATH}};

struct Fuzzer {
    const TargetDef *target;
    const char *scratch_folder;
    ContentFile base[COUNT_OF(base_paths)];
    World *room;
};

const char *fuzzer_target_name(size_t index) {
    return index < COUNT_OF(targets) ? targets[index].name : NULL;
}

static void add_base(const Fuzzer *fuzzer, MemoryContent *memory) {
    for (size_t i = 0; i < COUNT_OF(base_paths); i++)
        memory_content_add_sections(memory, base_paths[i][1],
                                    (Str){(const char *)fuzzer->base[i].bytes, fuzzer->base[i].size}, true);
}

Fuzzer *fuzzer_open(const char *target, const char *scratch_folder) {
    size_t index = 0;
    while (index < COUNT_OF(targets) && strcmp(targets[index].name, target) != 0)
        index++;
    if (index == COUNT_OF(targets))
        return NULL;
    Fuzzer *fuzzer = NEW(Fuzzer);
    *fuzzer = (Fuzzer){.target = &targets[index], .scratch_folder = scratch_folder};
    for (size_t i = 0; i < COUNT_OF(base_paths); i++)
        PROMISE(files_read_path(base_paths[i][0], diagnostic_printer(stderr), &fuzzer->base[i]));
    MemoryContent empty;
    memory_content_init(&empty, diagnostic_printer(stderr));
    fuzzer->room = world_load(&empty.content, "room", &fuzzer->base[COUNT_OF(base_paths) - 1]);
    PROMISE(fuzzer->room);
    return fuzzer;
}

void fuzzer_close(Fuzzer *fuzzer) {
    world_free(fuzzer->room);
    for (size_t i = 0; i < COUNT_OF(base_paths); i++)
        files_release(&fuzzer->base[i]);
    free(fuzzer);
}

static void check_diagnostic(void *context, const Diagnostic *diagnostic) {
    (void)context;
    char line[1024];
    diagnostic_format(diagnostic, line, sizeof line);
    PROMISE(*diagnostic->code && *diagnostic->message && !strpbrk(line, "\n\r\033"));
    PROMISE(diagnostic->place.line >= 0 && diagnostic->place.column >= 0);
}

void fuzzer_run(const Fuzzer *fuzzer, Str input) {
    MemoryContent memory;
    memory_content_init(&memory, (DiagnosticSink){NULL, check_diagnostic});
    add_base(fuzzer, &memory);
    memory_content_add_sections(&memory, fuzzer->target->path, input, false);
    fuzzer->target->run(
        &(Trial){&memory.content, fuzzer->target->path, input, fuzzer->room, fuzzer->scratch_folder});
    memory_content_free(&memory);
}
