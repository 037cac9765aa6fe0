#include "game/floor_spot.h"

#include "game/core/keys.h"
#include "game/player/player.h"
#include "game/props/prop.h"
#include "game/props/prop_body.h"

enum { MOST_PIECES_TRIED = 48, DIRECTIONS = 8 };
enum { ON_IT, NEAR_IT, FLYING }; /* These are the rounds of a search. */

#define DEEPEST_DROP 160.0F /* units under the floor at which a place beside it may be */

/* This is one polygon of the floor. */
typedef struct FloorPiece {
    Vec3 centre;
    float area;
    uint32_t texture;
} FloorPiece;

typedef ARRAY(FloorPiece) FloorPieces;

typedef struct SpotSearch {
    const Level *level;
    uint32_t texture;
    bool must_be_on_it;
    FloorSpot spot;
} SpotSearch;

static void add_pieces(FloorPieces *pieces, const Map *map, uint32_t model, Pose pose) {
    for (uint32_t i = 0; i < map->models[model].polygon_count; i++) {
        const MapPolygon *polygon = &map->polygons[map->models[model].first_polygon + i];
        if (polygon->texture == NO_TEXTURE ||
            quat_rotate(pose.rotation, polygon->plane.normal).z < STEEPEST_FLOOR)
            continue;
        const Vec3 *corners = &map->vertices[polygon->first_vertex];
        FloorPiece piece = {.texture = polygon->texture};
        for (uint32_t k = 0; k < polygon->vertex_count; k++) {
            piece.centre = v3_along(piece.centre, corners[k], 1 / (float)polygon->vertex_count);
            if (k > 1)
                piece.area +=
                    v3_length(v3_cross(v3_sub(corners[k - 1], corners[0]), v3_sub(corners[k], corners[0]))) /
                    2;
        }
        piece.centre = v3_add(pose.origin, quat_rotate(pose.rotation, piece.centre));
        ARRAY_PUSH(*pieces, piece);
    }
}

static int largest_first(const void *first, const void *second) {
    const FloorPiece *a = first, *b = second;
    float order = b->area - a->area;
    for (int axis = 0; axis < 3 && order == 0; axis++)
        order = v3_at(a->centre, axis) - v3_at(b->centre, axis);
    return (order > 0) - (order < 0);
}

static FloorPieces all_pieces(const Level *level) {
    FloorPieces pieces = {0};
    add_pieces(&pieces, level->map, 0, (Pose){.rotation = QUAT_IDENTITY});
    for (const Entity *entity = NULL; (entity = entity_next(level, entity));) {
        if (entity == level->world || entity->model == NO_MODEL || entity->surface != NO_SURFACE)
            continue;
        if (entity_is_prop(entity))
            add_pieces(&pieces, level->map, entity->model, prop_pose(level, entity));
        else if (entity->solidity == SOLID_WALL)
            add_pieces(&pieces, level->map, entity->model, (Pose){entity->origin, entity->rotation});
    }
    return pieces;
}

bool *floor_textures(const Level *level) {
    bool *is_floor = NEW_ARRAY(bool, level->map->texture_count);
    FloorPieces pieces = all_pieces(level);
    for (size_t i = 0; i < pieces.count; i++)
        is_floor[pieces.items[i].texture] = true;
    ARRAY_FREE(pieces);
    return is_floor;
}

static FloorPieces pieces_of(const Level *level, uint32_t texture) {
    FloorPieces pieces = all_pieces(level);
    for (size_t i = pieces.count; i-- > 0;)
        if (pieces.items[i].texture != texture)
            ARRAY_SWAP_REMOVE(pieces, i);
    ARRAY_SORT(pieces, largest_first);
    return pieces;
}

/* A trigger_hurt with a negative damage heals, and may fill the whole map. */
static bool is_hazard(const Level *level, const Entity *volume) {
    const char *name = volume->type->info.name;
    return text_equal(name, "trigger_teleport") || text_equal(name, "trigger_push") ||
           text_equal(name, "trigger_changelevel") ||
           (text_equal(name, "trigger_hurt") && entity_number(level, volume, "dmg", 0) >= 0);
}

/* The player must still be there, alive and on this map, a moment later. */
static bool is_safe(const Level *level, Bounds box) {
    OwnerList near = physics_sensors_in(level->physics, box);
    for (size_t i = 0; i < near.count; i++) {
        const Entity *volume = entity_at(level, near.items[i]);
        if (is_hazard(level, volume) && entity_overlaps(level, volume, box))
            return false;
    }
    Vec3 middle = bounds_centre(box), ankles = v3(middle.x, middle.y, box.min.z + 1);
    return !(level->map->contents(level->map, 0, ankles) & (CONTENTS_LAVA | CONTENTS_SLIME));
}

static bool sees_floor(const SpotSearch *search, Vec3 eye, Vec3 direction) {
    const Level *level = search->level;
    SweepResult sight = physics_sweep(level->physics, eye, v3_along(eye, direction, 4 * DEEPEST_DROP),
                                      v3(0, 0, 0), MASK_SOLID, NO_BODY);
    return body_is_set(sight.hit.body) && !sight.trace.start_solid &&
           sight.trace.texture == search->texture &&
           entity_at(level, sight.hit.part)->surface == NO_SURFACE && !entity_get(level, sight.hit.overlay);
}

static bool looks_from(SpotSearch *search, Vec3 feet, Vec3 aim) {
    Vec3 eye = v3_add(feet, v3(0, 0, search->level->map->player.eye_height[0])), way = v3_sub(aim, eye);
    float pitch = atan2f(-way.z, hypotf(way.x, way.y)) / RADIANS_PER_DEGREE;
    search->spot = (FloorSpot){
        feet, .angles = v3(minf(pitch, VIEW_PITCH_LIMIT), atan2f(way.y, way.x) / RADIANS_PER_DEGREE, 0)};
    return sees_floor(search, eye, angles_axes(search->spot.angles).x) &&
           (!search->must_be_on_it || sees_floor(search, eye, v3(0, 0, -1)));
}

/* Lets the player down from `start`, to look at `aim`. */
static bool try_spot(SpotSearch *search, Vec3 start, Vec3 aim) {
    const Level *level = search->level;
    const PlayerSize *size = &level->map->player;
    Vec3 half = {size->half_width, size->half_width, size->height[0] / 2};
    SweepResult drop =
        physics_sweep_character(level->physics, start, v3(start.x, start.y, aim.z - DEEPEST_DROP), half,
                                false, player_carried_body(level_player(level)));
    if (drop.trace.start_solid || drop.trace.fraction == 1 || drop.trace.normal.z < STEEPEST_FLOOR)
        return false;
    return looks_from(search, drop.trace.end, aim) &&
           is_safe(level, bounds_around(v3_add(drop.trace.end, v3(0, 0, half.z)), half));
}

static bool try_flight(SpotSearch *search, Vec3 aim) {
    static const float heights[] = {64, 32, 12, 4};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        if (looks_from(search, v3_add(aim, v3(0, 0, heights[i] - search->level->map->player.eye_height[0])),
                       aim)) {
            search->spot.needs_flight = true;
            return true;
        }
    }
    return false;
}

/* From a few steps away, the floor's surroundings show too. */
static bool try_around(SpotSearch *search, Vec3 aim) {
    static const float distances[] = {96, 48, 16, 0, 192}, heights[] = {1, STEP_HEIGHT + 1, 64, 128, -40};
    for (size_t d = 0; d < COUNT_OF(distances); d++) {
        for (int turn = 0; turn < (distances[d] > 0 ? DIRECTIONS : 1); turn++) {
            Vec3 over = v3_along(aim, angles_axes(v3(0, (float)turn * 360 / DIRECTIONS, 0)).x, -distances[d]);
            for (size_t h = 0; h < COUNT_OF(heights); h++)
                if (try_spot(search, v3_add(over, v3(0, 0, heights[h])), aim))
                    return true;
        }
    }
    return false;
}

bool floor_spot_find(const Level *level, uint32_t texture, FloorSpot *spot) {
    FloorPieces pieces = pieces_of(level, texture);
    size_t count = pieces.count < MOST_PIECES_TRIED ? pieces.count : MOST_PIECES_TRIED;
    SpotSearch search = {.level = level, .texture = texture};
    bool is_found = false;
    for (int round = ON_IT; round <= FLYING; round++) {
        search.must_be_on_it = round == ON_IT;
        for (size_t i = 0; i < count && !is_found; i++)
            is_found = (round == FLYING ? try_flight
                                        : try_around)(&search, pieces.items[i * pieces.count / count].centre);
    }
    ARRAY_FREE(pieces);
    *spot = search.spot;
    return is_found;
}
