#include "game/props/gibs.h"

#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/prop.h"

#include <stdio.h>

#define KEPT_VELOCITY 0.5F /* share of a prop's own that its chips and gibs have */
#define SHARD_SPREAD 45.0F /* units/s at which shards part */
#define SHARD_SPIN 3.0F    /* radians/s */

typedef ARRAY(Gib) Gibs;

static uint32_t gib_skin(const Entity *entity) {
    return (uint32_t)propdata_number(entity->propdata, PROP_GIB_SKIN, 0);
}

/* Adds it if it loads, with the count of the bodies that it really has. */
static void add_loaded(Level *level, const Entity *entity, Gib gib, Gibs *gibs) {
    const ModelImport *models = level->import->models;
    ModelRequest request = {gib.model, gib_skin(entity), 0, gib.place};
    const BoundMesh *first = level_load_mesh(level, &request);
    if (!first)
        return;
    uint32_t offered = models->body_count ? models->body_count(models->context, first->id) : 1;
    uint32_t wanted = gib.body_count ? gib.body_count : GIB_BODY_LIMIT;
    gib.body_count = offered < wanted ? offered : wanted;
    for (request.body = 1; request.body < gib.body_count; request.body++)
        level_load_mesh(level, &request);
    ARRAY_PUSH(*gibs, gib);
}

static Gibs load_gibs(Level *level, const Entity *entity) {
    Gibs gibs = {0};
    const char *own = entity_text(entity, "gibmodel");
    if (str_trim(str_of(own)).length)
        add_loaded(level, entity,
                   (Gib){.model = own, .alpha = 1, .place = entity_key_place(entity, "gibmodel")}, &gibs);
    const PropValue *value = gibs.count ? NULL : propdata_value(entity->propdata, PROP_GIBS);
    for (size_t i = 0; value && i < value->gibs->count; i++)
        add_loaded(level, entity, value->gibs->gibs[i], &gibs);
    return gibs;
}

static uint32_t piece_count(const Entity *entity, Vec3 size) {
    return (uint32_t)propdata_number(entity->propdata, PROP_GIB_COUNT, (float)debris_usual_count(size));
}

static uint32_t cut_shards(const Level *level, const Entity *entity, MeshId shards[SHARD_LIMIT]) {
    const ModelImport *models = level->import->models;
    uint32_t wanted = entity->mesh.bound ? piece_count(entity, bounds_size(entity_mesh_bounds(entity))) : 0;
    if (!wanted)
        return 0;
    float walls[MESH_MATERIAL_LIMIT];
    bool is_hollow = false;
    for (uint32_t i = 0; i < entity->mesh.bound->mesh->material_count; i++) {
        walls[i] = level_surface(level, entity_material_surface(entity, i))->thickness / entity->mesh.scale;
        is_hollow |= walls[i] > 0;
    }
    return models->shards(models->context, entity->mesh.bound->id, wanted, is_hollow ? walls : NULL, shards);
}

void gibs_prepare(Level *level, const Entity *entity) {
    Gibs gibs = load_gibs(level, entity);
    MeshId shards[SHARD_LIMIT];
    if (!gibs.count && (entity->health > 0 || !entity_is_prop(entity)))
        cut_shards(level, entity, shards);
    ARRAY_FREE(gibs);
}

Wreck gibs_measure(const Level *level, const Entity *entity, Vec3 velocity) {
    Bounds bounds = entity_bounds(level, entity);
    Wreck wreck = {.surface = entity_main_surface(level, entity),
                   .middle = {bounds_centre(bounds), QUAT_IDENTITY},
                   .size = bounds_size(bounds),
                   .blow = velocity,
                   .mass_factor = 1};
    if (body_is_set(prop_body(entity))) {
        BodyState body = prop_body_state(level, entity);
        wreck.middle = prop_middle(level, entity);
        wreck.size = prop_size(entity);
        wreck.radius = body.radius;
        wreck.motion = body.motion;
        wreck.centre = body.position;
        wreck.mass_factor = prop_mass_factor(level, entity);
    }
    wreck.drift = v3_scale(wreck.motion.linear, KEPT_VELOCITY);
    return wreck;
}

/* Whether its propdata or a rule says what every part of it is made of. */
static bool has_own_surfaces(const Entity *piece) {
    const BoundMesh *bound = piece->mesh.bound;
    for (uint32_t i = 0; piece->surface == NO_SURFACE && i < bound->mesh->material_count; i++)
        if (bound->binding.bindings[i].kind == BOUND_BY_DEFAULT)
            return false;
    return true;
}

static Entity *make_gib(Level *level, const Entity *entity, const Wreck *wreck, const Gib *gib) {
    Arena arena = {0};
    uint32_t body = gib->body_count > 1 ? random_below(&level->random, gib->body_count) : 0;
    const EntityKey keys[] = {{"model", gib->model, gib->place},
                              {"body", arena_format(&arena, "%u", body), gib->place},
                              {"skin", arena_format(&arena, "%u", gib_skin(entity)), gib->place},
                              {"modelscale",
                               arena_format(&arena, "%.9g", entity->mesh.bound ? entity->mesh.scale : 1),
                               gib->place}};
    Entity *piece = debris_begin(level, &(EntityKeys){keys, COUNT_OF(keys), gib->place});
    arena_free(&arena);
    if (!piece)
        return NULL;
    if (!piece->mesh.bound || !has_own_surfaces(piece))
        debris_cover(level, piece, wreck->surface);
    const RenderStyle *style = &entity->render;
    if (gib->render_mode)
        piece->render =
            (RenderStyle){.mode = (RenderMode)gib->render_mode, .alpha = gib->alpha, .colour = gib->colour};
    else if (style->mode == RENDER_TEXTURE && style->alpha > 0) /* A window's gibs are as clear as it was. */
        piece->render = (RenderStyle){.mode = style->mode, .alpha = style->alpha};
    return piece;
}

/* As in Nuclide, the list's first models come first, so that a body has one head. */
static void scatter_gibs(Level *level, const Entity *entity, const Wreck *wreck, const Gibs *gibs) {
    for (uint32_t i = 0, count = piece_count(entity, wreck->size); i < count; i++) {
        const Gib *gib =
            &gibs->items[i < gibs->count ? i : random_below(&level->random, (uint32_t)gibs->count)];
        Vec3 place;
        Entity *piece = debris_pick_place(level, wreck, &place) ? make_gib(level, entity, wreck, gib) : NULL;
        if (piece)
            debris_toss(level, piece, wreck, place, gib->seconds);
    }
}

/* It starts where it was in the whole, and as fast as that point of the whole was going. */
static void release_shard(Level *level, const Entity *entity, const Wreck *wreck, MeshId shard) {
    char factor[32];
    snprintf(factor, sizeof factor, "%.9g", wreck->mass_factor);
    const EntityKey key = {"massscale", factor, entity->keys.place};
    Entity *piece = debris_begin(level, &(EntityKeys){&key, 1, entity->keys.place});
    if (!piece)
        return;
    piece->mesh = (EntityMesh){level_bind_shard(level, entity->mesh.bound, shard), entity->mesh.scale, true};
    piece->render = entity->render;
    if (entity->surface != NO_SURFACE)
        debris_cover(level, piece, entity->surface);
    Vec3 offset = v3_sub(bounds_centre(entity_mesh_bounds(piece)), bounds_centre(entity_mesh_bounds(entity)));
    offset = quat_rotate(wreck->middle.rotation, offset);
    if (!debris_release(level, piece, (Pose){v3_add(wreck->middle.origin, offset), wreck->middle.rotation}))
        return;
    Vec3 arm = v3_sub(prop_body_state(level, piece).position, wreck->centre);
    Vec3 carried = v3_add(v3_add(wreck->motion.linear, v3_cross(wreck->motion.angular, arm)), wreck->blow);
    Vec3 outward = v3_along(v3_unit(arm), random_in_ball(&level->random), 0.5F);
    physics_set_motion(level->physics, piece->body,
                       (Motion){v3_along(carried, outward, SHARD_SPREAD),
                                v3_along(wreck->motion.angular, random_in_ball(&level->random), SHARD_SPIN)});
}

void gibs_scatter(Level *level, const Entity *entity, const Wreck *wreck) {
    Gibs gibs = load_gibs(level, entity);
    MeshId shards[SHARD_LIMIT];
    uint32_t shard_count = gibs.count ? 0 : cut_shards(level, entity, shards);
    for (uint32_t i = 0; i < shard_count; i++)
        release_shard(level, entity, wreck, shards[i]);
    if (gibs.count)
        scatter_gibs(level, entity, wreck, &gibs);
    else if (!shard_count)
        debris_scatter(level, wreck, piece_count(entity, wreck->size));
    ARRAY_FREE(gibs);
}
