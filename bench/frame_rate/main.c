/* quake-demo GAME MAP FRAMES > FILE.dem
 * Writes the path of Scuff's timedemo as a Quake demo (protocol 15), so that another engine draws the same
 * views. Brush entities stand still where the map has them. */
#include "engine/files/files.h"
#include "engine/play/demo_path.h"
#include "engine/world/world.h"
#include "lib/core/diagnostic_log.h"

enum { PROTOCOL = 15, MODEL_LIMIT = 255, CAMERA = 1, STYLES = 64, COORDINATE_STEPS = 8 };

typedef enum Code {
    CODE_DISCONNECT = 2,
    CODE_SET_VIEW = 5,
    CODE_TIME = 7,
    CODE_SERVER_INFO = 11,
    CODE_LIGHT_STYLE = 12,
    CODE_CLIENT_DATA = 15,
    CODE_SPAWN_STATIC = 20,
    CODE_SIGN_ON = 25,
    CODE_ENTITY_ORIGIN = 0x8E
} Code;

typedef ARRAY(uint8_t) Message;

static void put(Message *message, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        ARRAY_PUSH(*message, (uint8_t)(number >> 8 * i));
}

static void put_float(Message *message, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    put(message, bits, 4);
}

static void put_coordinate(Message *message, float units) {
    put(message, (uint32_t)lroundf(units * COORDINATE_STEPS), 2);
}

static void put_string(Message *message, const char *text) {
    for (size_t i = 0; i <= strlen(text); i++)
        put(message, (uint8_t)text[i], 1);
}

static void send_message(Message *message, Vec3 angles) {
    Message header = {0};
    put(&header, (uint32_t)message->count, 4);
    for (int axis = 0; axis < 3; axis++)
        put_float(&header, v3_at(angles, axis));
    fwrite(header.items, 1, header.count, stdout);
    fwrite(message->items, 1, message->count, stdout);
    ARRAY_FREE(header);
    ARRAY_FREE(*message);
}

static void send_sign_on(Message *message, uint32_t step) {
    put(message, CODE_SIGN_ON, 1);
    put(message, step, 1);
    send_message(message, v3_splat(0));
}

static void send_server_info(Arena *arena, const Map *map) {
    Message message = {0};
    put(&message, CODE_SERVER_INFO, 1);
    put(&message, PROTOCOL, 4);
    put(&message, 1, 2); /* The game has one player, and is cooperative. */
    put_string(&message, map->name);
    put_string(&message, arena_format(arena, "maps/%s.bsp", map->name));
    for (size_t i = 1; i < map->model_count && i < MODEL_LIMIT; i++)
        put_string(&message, arena_format(arena, "*%zu", i));
    put(&message, 0, 2); /* This ends the list of models, and an empty list of sounds. */
    put(&message, CODE_SET_VIEW, 1);
    put(&message, CAMERA, 2);
    send_sign_on(&message, 1);
}

static void send_brush_entities(Arena *arena, const Map *map) {
    Message message = {0};
    EntityList list =
        entity_text_parse(arena, map->entity_text, map->file, ENTITY_LIMIT, (DiagnosticSink){0});
    for (size_t i = 0; i < list.count; i++) {
        const EntityKeys *entity = &list.entities[i];
        Str model = str_of(entity_keys_text(entity, "model"));
        float number = 0;
        if (!str_starts_with(str_of(entity_keys_text(entity, "classname")), "func_") ||
            !str_to_float(str_after(model, 1), &number) || number < 1 || number >= MODEL_LIMIT)
            continue;
        Vec3 origin = {0};
        str_to_vec3(str_of(entity_keys_text(entity, "origin")), &origin);
        put(&message, CODE_SPAWN_STATIC, 1);
        put(&message, (uint32_t)number + 1, 4); /* The frame, colours and skin are 0. */
        for (int axis = 0; axis < 3; axis++) {
            put_coordinate(&message, v3_at(origin, axis));
            put(&message, 0, 1);
        }
    }
    send_sign_on(&message, 2);
}

static void send_light_styles(void) {
    Message message = {0};
    for (uint32_t style = 0; style < STYLES; style++) {
        put(&message, CODE_LIGHT_STYLE, 1);
        put(&message, style, 1);
        put_string(&message, "m");
    }
    send_sign_on(&message, 3);
}

static void send_frame(const Scene *scene) {
    /* The player has the eye at the origin's height, 100 health, and no items, ammunition or weapon. */
    static const uint8_t player[] = {CODE_CLIENT_DATA, 1, 0, 0, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0};
    Message message = {0};
    put(&message, CODE_TIME, 1);
    put_float(&message, 1 + (float)scene->time);
    for (size_t i = 0; i < sizeof player; i++)
        put(&message, player[i], 1);
    put(&message, CODE_ENTITY_ORIGIN, 1);
    put(&message, CAMERA, 1);
    for (int axis = 0; axis < 3; axis++)
        put_coordinate(&message, v3_at(scene->eye, axis));
    send_message(&message, scene->angles);
}

static void write_demo(Arena *arena, const Map *map, int frames) {
    puts("-1"); /* Track -1 means no music. */
    send_server_info(arena, map);
    send_brush_entities(arena, map);
    send_light_styles();
    DemoPath path = demo_path_of(map);
    for (int frame = 0; frame < frames; frame++) {
        Scene scene = demo_path_scene(&path, frame, frames);
        send_frame(&scene);
    }
    Message last = {0};
    put(&last, CODE_DISCONNECT, 1);
    send_message(&last, v3_splat(0));
}

int main(int count, char **words) {
    float frames = 0;
    if (count != 4 || !str_to_float(str_of(words[3]), &frames) || frames < 1 || frames > 1e6F) {
        fputs("usage: quake-demo GAME MAP FRAMES > FILE.dem\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Files *files = files_create(diagnostic_printer(stderr));
    const Content *content = files_content(files);
    ContentFile file;
    World *world = NULL;
    if (files_add_folder(files, words[1], false) &&
        files_read_path(arena_format(&arena, "%s/maps/%s.bsp", words[1], words[2]), content->diagnostics,
                        &file)) {
        world = world_load(content, words[2], &file);
        files_release(&file);
    }
    bool is_loaded = world;
    if (is_loaded)
        write_demo(&arena, &world->map, (int)frames);
    world_free(world);
    files_destroy(files);
    arena_free(&arena);
    return is_loaded && fflush(stdout) == 0 && !ferror(stdout) ? 0 : 1;
}
