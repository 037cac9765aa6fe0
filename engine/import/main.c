/* scuff-import: reads one model for the engine, which runs it. It opens no file, but asks the engine for
 * each. */
#include "engine/import/read.h"
#include "engine/model/packed.h"
#include "engine/model/wire.h"
#include "engine/platform/os.h"
#include "lib/mesh/matter.h"
#include "lib/mesh/pieces.h"

#include <stdio.h>

/* Returns whether the file is there. The answer's bytes are the caller's to free. */
static bool ask(Process *engine, WireKind question, const char *path, WireMessage *answer) {
    if (!wire_send(engine, question, path, strlen(path) + 1) || !wire_receive(engine, answer))
        _Exit(EXIT_FAILURE);
    return answer->kind == WIRE_FOUND;
}

static bool read_file(void *engine, const char *path, ContentScope scope, ContentFile *file) {
    (void)scope;
    WireMessage answer;
    *file = (ContentFile){0};
    if (ask(engine, WIRE_READ, path, &answer))
        *file = (ContentFile){.bytes = answer.bytes, .size = answer.size, .shown = memory_copy_string(path)};
    else
        free(answer.bytes);
    return file->bytes;
}

static void release_file(ContentFile *file) {
    free(file->bytes);
    free(file->shown);
    *file = (ContentFile){0};
}

static bool file_exists(void *engine, const char *path, ContentScope scope) {
    (void)scope;
    WireMessage answer;
    bool exists = ask(engine, WIRE_EXISTS, path, &answer);
    free(answer.bytes);
    return exists;
}

static void send_note(void *engine, const Diagnostic *note) {
    Packer packer = {0};
    note_pack(&packer, note);
    wire_send(engine, WIRE_NOTE, packer.items, packer.count);
    ARRAY_FREE(packer);
}

static void add_matter(Mesh *mesh, Arena *arena) {
    MeshMatter *matter = ARENA_NEW(arena, MeshMatter, mesh->material_count);
    MeshMaterial *materials = arena_copy(arena, mesh->materials, mesh->material_count, sizeof *materials);
    mesh_measure_matter(&mesh->drawn, materials, mesh->material_count, matter);
    for (uint32_t i = 0; i < mesh->material_count; i++)
        materials[i].matter = matter[i];
    mesh->materials = materials;
}

static bool import_model(Process *engine, const ModelRequest *request) {
    Content content = {.context = engine,
                       .diagnostics = {engine, send_note},
                       .read = read_file,
                       .release = release_file,
                       .exists = file_exists};
    Arena arena = {0};
    Packer packer = {0};
    ReadModel read;
    bool is_read = model_read(&content, request, &arena, &read);
    if (is_read) {
        add_matter(&read.model.mesh, &arena);
        mesh_make_pieces(&read.model.mesh, &read.hulls, &arena);
        model_pack(&read.model, &packer);
    }
    bool is_sent = wire_send(engine, is_read ? WIRE_MODEL : WIRE_REFUSED, packer.items, packer.count);
    ARRAY_FREE(packer);
    arena_free(&arena);
    return is_sent;
}

int main(int count, char **arguments) {
    arguments = os_arguments(arguments);
    Process *engine = count == 4 ? process_join_parent(IMPORT_MEMORY, IMPORT_SECONDS) : NULL;
    if (!engine) {
        fputs("This program is run by scuff. To look at a model, use `scuff models NAME`.\n", stderr);
        return 2;
    }
    ModelRequest request = {.path = arguments[1],
                            .skin = (uint32_t)strtoul(arguments[2], NULL, 10),
                            .body = (uint32_t)strtoul(arguments[3], NULL, 10),
                            .place.file = arguments[1]};
    bool is_done = import_model(engine, &request);
    process_end(engine);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
