#include "game/core/spawn.h"

#include "game/core/boxes.h"
#include "game/core/entity_propdata.h"
#include "game/core/keys.h"
#include "game/core/level.h"
#include "lib/core/report.h"

enum { CROWD_LIMIT = 1024 }; /* solid things at one point; each new one must be paired with them all */

void entity_find_surface(Level *level, Entity *entity) {
    EntitySurfaceReason reason = {0};
    bool has_surface = entity->type->info.is_brush || entity_takes_keys(entity, made_of_keys);
    entity->propdata = has_surface ? entity_find_propdata(level, level->surfaces, entity) : (PropData){0};
    entity->surface = has_surface ? entity_whole_surface(level->surfaces->table, entity, entity->propdata,
                                                         level->diagnostics, &reason)
                                  : NO_SURFACE;
    entity->is_unbreakable = reason.unbreakable;
}

static void read_render_style(Level *level, Entity *entity) {
    float mode = entity_number(level, entity, "rendermode", RENDER_NORMAL);
    RenderStyle *style = &entity->render;
    style->mode = mode >= RENDER_NORMAL && mode <= RENDER_ADDITIVE ? (RenderMode)(int)mode : RENDER_NORMAL;
    float alpha = entity_number(level, entity, "alpha", 0); /* In Quake ports, 0 means unset. */
    style->alpha = clampf(style->mode != RENDER_NORMAL ? entity_number(level, entity, "renderamt", 0) / 255
                          : alpha > 0                  ? alpha
                                                       : 1,
                          0, 1);
    if (style->mode == RENDER_COLOR)
        style->colour = v3_scale(entity_vector(level, entity, "rendercolor", v3(0, 0, 0)), 1.0F / 255);
}

static void read_common_keys(Level *level, Entity *entity) {
    targetname_read(level, entity);
    entity->spawnflags = (uint32_t)maxf(entity_number(level, entity, "spawnflags", 0), 0);
    float pitch; /* Quake takes a lone number as the pitch. */
    entity->angles =
        str_to_float(str_of(entity_text(entity, "angles")), &pitch)
            ? v3(remainderf(pitch, 360), 0, 0)
            : entity_vector(level, entity, "angles", v3(0, entity_number(level, entity, "angle", 0), 0));
    read_render_style(level, entity);
    entity_read_mesh(level, entity);
    entity_find_surface(level, entity);
}

static const char *keep_file_name(Level *level, const char *file) {
    return file ? level_name(level, level_intern(level, file)) : NULL;
}

static EntityKey copy_key(Level *level, Entity *entity, EntityKey key) {
    key.name = arena_string(&entity->arena, str_of(key.name));
    key.value = arena_string(&entity->arena, str_of(key.value));
    key.place.file = keep_file_name(level, key.place.file);
    return key;
}

static Entity *new_entity(Level *level, const EntityClass *type, const EntityKeys *keys) {
    EntityTable *table = &level->entities;
    if (!table->free_slots.count) {
        ARRAY_PUSH(table->free_slots, (uint32_t)table->slots.count);
        ARRAY_PUSH(table->slots, NULL);
    }
    Entity *entity = NEW(Entity);
    *entity = (Entity){.type = type,
                       .ref = {table->free_slots.items[--table->free_slots.count], ++table->last_generation},
                       .next_think = NEVER,
                       .model = NO_MODEL,
                       .rotation = QUAT_IDENTITY};
    table->slots.items[entity->ref.index] = entity;
    EntityKey *copies = ARENA_NEW(&entity->arena, EntityKey, keys->count);
    for (size_t i = 0; i < keys->count; i++)
        copies[i] = copy_key(level, entity, keys->keys[i]);
    entity->keys = (EntityKeys){copies, keys->count, keys->place};
    entity->keys.place.file = keep_file_name(level, keys->place.file);
    entity->state = type->state_size ? memory_new(1, type->state_size) : NULL;
    if (type->think)
        ARRAY_PUSH(table->thinkers, entity);
    return entity;
}

/* Does all of a removal but the class's own `remove`. */
static void take_out(Level *level, Entity *entity) {
    entity->is_removed = true;
    loops_stop_of(level, entity);
    entity_drop_body(level, entity);
    targetname_forget(level, entity);
    ARRAY_PUSH(level->entities.removed, entity);
}

/* Any two opposite corners will do. */
static bool read_box(Level *level, Entity *entity) {
    Vec3 a = v3_limit(entity_vector(level, entity, "mins", v3(0, 0, 0)), WORLD_LIMIT);
    Vec3 b = v3_limit(entity_vector(level, entity, "maxs", v3(0, 0, 0)), WORLD_LIMIT);
    Bounds box = {v3_min(a, b), v3_max(a, b)};
    Vec3 size = bounds_size(box);
    if (minf(size.x, minf(size.y, size.z)) < SMALLEST_EXTENT) {
        report_warning(level->diagnostics, "bad-model", entity_key_place(entity, "maxs"),
                       "this %s is left out: its mins and maxs must be at least %g units apart on each axis",
                       entity->type->info.name, SMALLEST_EXTENT);
        return false;
    }
    entity->model = box_model(level, box);
    entity->render.visible = entity->model != NO_MODEL;
    if (entity->model == NO_MODEL)
        report_error(level->diagnostics, "limit", entity->keys.place,
                     "this %s is left out: the limit is %d boxes of different mins and maxs",
                     entity->type->info.name, BOX_LIMIT);
    return entity->model != NO_MODEL;
}

static bool read_model(Level *level, Entity *entity) {
    Str text = str_of(entity_text(entity, "model"));
    if (!text.length && (*entity_text(entity, "mins") || *entity_text(entity, "maxs")))
        return read_box(level, entity);
    double index;
    if (!str_starts_with(text, "*") || !str_to_double(str_after(text, 1), &index) || index < 1 ||
        index >= (double)level->map->model_count) {
        report_warning(
            level->diagnostics, "bad-model", entity_key_place(entity, "model"),
            "this %s is left out: it needs brushes, or mins and maxs, and the map has no model '%.*s'",
            entity->type->info.name, STR_ARGS(text));
        return false;
    }
    entity->model = (uint32_t)index;
    entity->render.visible = true;
    return true;
}

static bool has_room(Level *level, const Entity *entity) {
    if (entity->model == NO_MODEL && !entity->type->is_solid)
        return true;
    Vec3 middle = bounds_centre(entity_bounds(level, entity));
    if (physics_bodies_in(level->physics, (Bounds){middle, middle}).count <= CROWD_LIMIT)
        return true;
    report_error(level->diagnostics, "limit", entity->keys.place,
                 "this %s is left out: there are more than the limit of %d solid things in its place",
                 entity->type->info.name, CROWD_LIMIT);
    return false;
}

static void add_default_keys(Level *level, Entity *entity) {
    for (const KeyInfo *key = entity->type->default_keys; key && key->name; key++)
        if (*key->initial && !entity_keys_find(&entity->keys, key->name))
            entity_store_key(level, entity, &(EntityKey){key->name, key->initial, entity->keys.place});
}

Entity *entity_spawn(Level *level, const EntityClass *type, const EntityKeys *keys) {
    if (level->entities.slots.count - level->entities.free_slots.count >= ENTITY_LIMIT) {
        report_error(level->diagnostics, "limit", keys->place,
                     "there are already %d entities, which is the limit", ENTITY_LIMIT);
        return NULL;
    }
    Entity *entity = new_entity(level, type, keys);
    add_default_keys(level, entity);
    read_common_keys(level, entity);
    connections_read(level, entity);
    entity->origin = v3_limit(entity_vector(level, entity, "origin", v3(0, 0, 0)), WORLD_LIMIT);
    entity->health = entity_number(level, entity, "health", 0);
    if ((type->info.is_brush && !entity_names_model(entity) && !read_model(level, entity)) ||
        !has_room(level, entity) || (type->spawn && !type->spawn(level, entity)))
        take_out(level, entity);
    return entity->is_removed ? NULL : entity;
}

void entity_link(Level *level, Entity *entity) {
    if (entity && !entity->is_removed && entity->type->link)
        entity->type->link(level, entity);
}

void entity_drop_body(Level *level, Entity *entity) {
    BodyId body = entity->body;
    if (!body_is_set(body))
        return;
    for (JointId joint; joint_is_set(joint = physics_first_joint(level->physics, body));)
        entity_remove(level, entity_at(level, physics_joint_state(level->physics, joint).owner));
    entity->body = NO_BODY;
    physics_destroy_body(level->physics, body);
}

void entity_remove(Level *level, Entity *entity) {
    if (entity->is_removed || entity == level->world || entity == level->player)
        return;
    entity->is_removed = true;
    if (entity->type->remove)
        entity->type->remove(level, entity);
    take_out(level, entity);
}

/* The keys move to a fresh arena, so that setting one over and over uses no more memory. */
void entity_store_key(Level *level, Entity *entity, const EntityKey *key) {
    const OutputDef *output = class_find_output(entity->type, key->name);
    if (output && *key->value && entity->keys.count >= ENTITY_KEY_LIMIT) {
        report_error(level->diagnostics, "limit", key->place, "the entity already has the limit of %d keys",
                     ENTITY_KEY_LIMIT);
        return;
    }
    Arena old = entity->arena;
    entity->arena = (Arena){0};
    EntityKey *keys = ARENA_NEW(&entity->arena, EntityKey, entity->keys.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < entity->keys.count; i++)
        if (output ? *key->value || !str_is(output_key_name(entity->keys.keys[i].name), output->name)
                   : !text_equal(entity->keys.keys[i].name, key->name))
            keys[count++] = copy_key(level, entity, entity->keys.keys[i]);
    keys[count++] = copy_key(level, entity, *key);
    entity->keys.keys = keys;
    entity->keys.count = count;
    arena_free(&old);
    connections_follow_key(level, entity, &keys[count - 1]);
}

void entity_set_key(Level *level, Entity *entity, const EntityKey *key) {
    entity_store_key(level, entity, key);
    if (class_find_output(entity->type, key->name))
        return;
    bool is_resized =
        entity_is_box(level, entity) && (text_equal(key->name, "mins") || text_equal(key->name, "maxs"));
    bool is_remade = is_resized || (entity->type->may_be_model && text_equal(key->name, "model"));
    if (entity->type->changed && !is_remade) {
        read_common_keys(level, entity);
        if (text_equal(key->name, "health"))
            entity->health = entity_number(level, entity, "health", 0);
        entity->type->changed(level, entity, key->name);
        return;
    }
    entity_respawn(level, entity);
}

void entity_respawn(Level *level, Entity *entity) {
    entity_remove(level, entity);
    Entity *fresh = entity->is_removed ? entity_spawn(level, entity->type, &entity->keys) : NULL;
    if (fresh)
        fresh->source = entity->source;
    entity_link(level, fresh);
}

void entities_think(Level *level) {
    const Entities *thinkers = &level->entities.thinkers;
    for (size_t i = 0, count = thinkers->count; i < count; i++) {
        Entity *entity = thinkers->items[i];
        if (!entity->is_removed && entity->next_think < level->time + TICK_SECONDS / 2) {
            entity->next_think = NEVER;
            entity->type->think(level, entity);
        }
    }
}

static void drop_removed(Entities *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i]->is_removed)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void free_entity(Entity *entity) {
    arena_free(&entity->arena);
    ARRAY_FREE(entity->connections);
    free(entity->state);
    free(entity);
}

void entities_collect(Level *level) {
    EntityTable *table = &level->entities;
    if (!table->removed.count)
        return;
    for (size_t i = 0; i < table->removed.count; i++)
        if (table->removed.items[i]->type->release)
            table->removed.items[i]->type->release(level, table->removed.items[i]);
    drop_removed(&table->thinkers);
    drop_removed(&table->volumes);
    for (size_t i = 0; i < table->removed.count; i++) {
        Entity *entity = table->removed.items[i];
        table->slots.items[entity->ref.index] = NULL;
        ARRAY_PUSH(table->free_slots, entity->ref.index);
        free_entity(entity);
    }
    table->removed.count = 0;
}

void entities_clear(Level *level) {
    EntityTable *table = &level->entities;
    level->world = level->player = NULL;
    for (Entity *entity = NULL; (entity = entity_next(level, entity));)
        entity_remove(level, entity);
    entities_collect(level);
    ARRAY_FREE(table->slots);
    ARRAY_FREE(table->free_slots);
    ARRAY_FREE(table->removed);
    ARRAY_FREE(table->thinkers);
    ARRAY_FREE(table->volumes);
    targetnames_clear(&level->targetnames);
    table->last_generation = 0;
}
