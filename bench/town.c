#include "bench/town.h"

#include "lib/core/memory.h"
#include "lib/core/vec.h"

/* These are in units. */
enum { ROOM = 512, HEIGHT = 256, WALL = 16, DOORWAY = 96, DOOR_HEIGHT = 128 };
enum { STEPS = 8, BEAMS = 4, PILLAR_SIDES = 8 };

typedef struct Town {
    FILE *file;
    Vec3 corner; /* of the room being written */
    int brushes;
} Town;

/* The points run clockwise as seen from outside. */
static void write_side(const Town *town, Vec3 a, Vec3 b, Vec3 c, const char *texture) {
    const Vec3 points[] = {v3_add(a, town->corner), v3_add(b, town->corner), v3_add(c, town->corner)};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        fprintf(town->file, "( %g %g %g ) ", points[i].x, points[i].y, points[i].z);
    Vec3 normal = v3_cross(v3_sub(a, b), v3_sub(c, b));
    const char *axes = normal.z != 0                       ? "[ 1 0 0 0 ] [ 0 -1 0 0 ]"
                       : fabsf(normal.x) > fabsf(normal.y) ? "[ 0 1 0 0 ] [ 0 0 -1 0 ]"
                                                           : "[ 1 0 0 0 ] [ 0 0 -1 0 ]";
    fprintf(town->file, "%s %s 0 1 1\n", texture, axes);
}

/* The foot runs anticlockwise as seen from above. */
static void write_prism(Town *town, const Vec3 *foot, int count, float height, const char *texture) {
    Vec3 up = v3(0, 0, height);
    fputs("{\n", town->file);
    for (int i = 0; i < count; i++)
        write_side(town, foot[i], v3_add(foot[i], up), foot[(i + 1) % count], texture);
    write_side(town, foot[0], foot[1], foot[2], texture);
    write_side(town, v3_add(foot[2], up), v3_add(foot[1], up), v3_add(foot[0], up), texture);
    fputs("}\n", town->file);
    town->brushes++;
}

static void write_box(Town *town, Vec3 min, Vec3 size, const char *texture) {
    const Vec3 foot[] = {min, v3_add(min, v3(size.x, 0, 0)), v3_add(min, v3(size.x, size.y, 0)),
                         v3_add(min, v3(0, size.y, 0))};
    write_prism(town, foot, COUNT_OF(foot), size.z, texture);
}

static void write_pillar(Town *town, float x, float y) {
    Vec3 foot[PILLAR_SIDES];
    for (int i = 0; i < PILLAR_SIDES; i++) {
        Vec3 spoke = quat_rotate(quat_from_angles(v3(0, 360 * (float)i / PILLAR_SIDES, 0)), v3(24, 0, 0));
        foot[i] = v3(x + roundf(spoke.x), y + roundf(spoke.y), -WALL / 2.0F);
    }
    write_prism(town, foot, PILLAR_SIDES, HEIGHT + WALL, "sandstone");
}

static void write_room(Town *town) {
    const float side = (ROOM - DOORWAY) / 2.0F;
    write_box(town, v3(0, 0, -WALL), v3(ROOM, ROOM, WALL), "wood_plank");
    write_box(town, v3(0, 0, HEIGHT), v3(ROOM, ROOM, WALL), "plaster");
    for (int i = 0; i < 2; i++) {
        write_box(town, v3((float)i * (side + DOORWAY), 0, 0), v3(side, WALL, HEIGHT), "brick");
        write_box(town, v3(0, (float)i * (side + DOORWAY), 0), v3(WALL, side, HEIGHT), "brick");
        write_pillar(town, 384, 128 + 256 * (float)i);
    }
    write_box(town, v3(side, 0, DOOR_HEIGHT), v3(DOORWAY, WALL, HEIGHT - DOOR_HEIGHT), "brick");
    write_box(town, v3(0, side, DOOR_HEIGHT), v3(WALL, DOORWAY, HEIGHT - DOOR_HEIGHT), "brick");
    for (int i = 0; i < STEPS; i++)
        write_box(town, v3(WALL, 320 + 16 * (float)i, 8 * (float)i), v3(96, ROOM - 320 - 16 * (float)i, 8),
                  "concrete");
    for (int i = 0; i < BEAMS; i++)
        write_box(town, v3(0, 56 + 128 * (float)i, HEIGHT - 16), v3(ROOM, 16, 16), "timber");
}

static void begin_entity(const Town *town, const char *classname, Vec3 origin) {
    origin = v3_add(origin, town->corner);
    fprintf(town->file, "{\n\"classname\" \"%s\"\n\"origin\" \"%g %g %g\"\n", classname, origin.x, origin.y,
            origin.z);
}

static void write_entities(Town *town) {
    begin_entity(town, "light", v3(256, 256, 192));
    fputs("\"light\" \"400\"\n}\n", town->file);
    begin_entity(town, "prop_physics", v3(256, 128, 24));
    fputs("\"model\" \"models/props/crate.glb\"\n}\n{\n\"classname\" \"func_door\"\n\"angle\" \"-1\"\n",
          town->file);
    write_box(town, v3((ROOM - DOORWAY) / 2.0F, 4, 0), v3(DOORWAY, 8, DOOR_HEIGHT), "iron");
    fputs("}\n", town->file);
}

static void write_each(Town *town, int rooms, void (*write)(Town *town)) {
    int columns = (int)ceil(sqrt(rooms));
    for (int i = 0; i < rooms; i++) {
        div_t place = div(i, columns);
        town->corner = v3((float)place.rem * ROOM, (float)place.quot * ROOM, 0);
        write(town);
    }
    town->corner = v3(0, 0, 0);
}

int town_write(FILE *file, int rooms) {
    Town town = {.file = file};
    fputs("{\n\"classname\" \"worldspawn\"\n\"mapversion\" \"220\"\n\"wad\" \"showcase.wad\"\n", file);
    write_each(&town, rooms, write_room);
    fputs("}\n", file);
    begin_entity(&town, "info_player_start", v3(128, 256, 40));
    fputs("}\n", file);
    write_each(&town, rooms, write_entities);
    return town.brushes;
}
