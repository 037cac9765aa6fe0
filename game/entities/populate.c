#include "game/entities/populate.h"

#include "game/core/map_keys.h"
#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/entities/linking.h"
#include "game/entities/stand_ins.h"
#include "game/entities/templates.h"
#include "game/entities/unknown_brushes.h"
#include "game/player/start.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { UNKNOWN_CLASSES_SIZE = 1800 /* bytes, to fit in one message */, RESPAWN_LOOKS_PER_TICK = 200000 };

typedef struct ClassCount {
    const char *name;
    size_t count;
} ClassCount;

typedef struct UnknownClasses {
    ARRAY(ClassCount) counts;
    NameMap indices;
    size_t total;
} UnknownClasses;

static void count_unknown(UnknownClasses *unknown, const char *name) {
    uint32_t *index = name_map_slot(&unknown->indices, str_of(name));
    if (*index == NOT_FOUND) {
        *index = (uint32_t)unknown->counts.count;
        ARRAY_PUSH(unknown->counts, (ClassCount){*name ? name : "(no classname)", 0});
    }
    unknown->counts.items[*index].count++;
    unknown->total++;
}

static int commonest_first(const void *a, const void *b) {
    const ClassCount *first = a, *second = b;
    return first->count == second->count  ? strcmp(first->name, second->name)
           : first->count < second->count ? 1
                                          : -1;
}

/* `one` and `many` say what becomes of them. */
static void report_unknown(Level *level, UnknownClasses *unknown, const char *code, const char *one,
                           const char *many) {
    ARRAY_SORT(unknown->counts, commonest_first);
    char list[UNKNOWN_CLASSES_SIZE + 96] = "";
    size_t named = 0;
    for (; named < unknown->counts.count && strlen(list) < UNKNOWN_CLASSES_SIZE; named++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%zu %.64s", named ? ", " : "",
                 unknown->counts.items[named].count, unknown->counts.items[named].name);
    if (unknown->total)
        report_warning(level->diagnostics, code, place_in(level->map->entity_file),
                       "%zu %s, being of a class that Scuff does not have: %s%s", unknown->total,
                       unknown->total == 1 ? one : many, list,
                       unknown->counts.count > named ? ", and others" : "");
    ARRAY_FREE(unknown->counts);
    name_map_free(&unknown->indices);
}

/* A worldspawn makes no entity: its keys are read from the map's text, by the parts that need them. */
static bool is_left_out(const Level *level, const EntityClass *type, const EntityKeys *keys) {
    return (type && text_equal(type->info.name, "worldspawn")) || map_leaves_out(level, keys);
}

static void spawn_from_map(Level *level, const EntityClass *type, const EntityKeys *keys, Entities *spawned) {
    Entity *entity = entity_spawn(level, type, keys);
    if (entity) {
        entity->source = keys;
        ARRAY_PUSH(*spawned, entity);
    }
}

/* A teleport or a jump pad may aim at an entity of any class, which then only marks a place. */
static void spawn_missing_destinations(Level *level, Entities *spawned) {
    static const EntityClass destination = {.info.name = "destination"};
    static const char *const senders[] = {"*_teleport*", "*_push", NULL};
    NameMap wanted = {0};
    for (size_t i = 0; i < spawned->count; i++)
        if (class_is_among(spawned->items[i]->source, senders))
            name_map_set(&wanted, str_of(entity_keys_text(spawned->items[i]->source, "target")), 0);
    for (size_t i = 0; i < level->map_entities.count && wanted.count; i++) {
        const EntityKeys *keys = &level->map_entities.entities[i];
        const char *name = entity_keys_text(keys, "targetname");
        if (*name && name_map_get(&wanted, str_of(name)) != NOT_FOUND && !entity_find(level, name, NULL) &&
            !map_leaves_out(level, keys))
            spawn_from_map(level, &destination, keys, spawned);
    }
    name_map_free(&wanted);
}

void level_populate(Level *level) {
    UnknownClasses unknown = {0}, kept = {0};
    Entities spawned = {0};
    NameMap triggered = map_triggered_names(level);
    const EntityKeys *start = start_choose(&level->map_entities);
    for (size_t i = 0; i < level->map_entities.count; i++) {
        const EntityKeys *keys = &level->map_entities.entities[i];
        const char *name = entity_keys_text(keys, "classname");
        const EntityClass *type = class_find(level->classes, name);
        if (!type && keys == start) {
            type = &foreign_start_class;
        } else if (is_left_out(level, type, keys)) {
            continue;
        } else if (!type) {
            type = unknown_brush_class(level, keys, &triggered, start);
            count_unknown(type ? &kept : &unknown, name);
            type = type ? type : stand_in_for(keys);
        }
        if (type)
            spawn_from_map(level, type, keys, &spawned);
    }
    name_map_free(&triggered);
    report_unknown(level, &unknown, "unknown-class", "entity is left out", "entities are left out");
    report_unknown(level, &kept, "kept-brush", "brush entity is kept solid and still",
                   "brush entities are kept solid and still");
    spawn_missing_destinations(level, &spawned);
    templates_take_members(level, &spawned);
    level_link_all(level, &spawned);
    ARRAY_FREE(spawned);
    player_start(level_player(level));
}

/* What stands in for an unknown class is left as it is. */
static bool is_restored_by(const Level *level, const Entity *respawner, const EntityKeys *keys) {
    const char *name = entity_keys_text(keys, "targetname");
    if (!*name || !str_matches(str_of(name), str_of(entity_text(respawner, "target"))))
        return false;
    const EntityClass *type = class_find(level->classes, entity_keys_text(keys, "classname"));
    return type && type != respawner->type;
}

/* The entities that every prop_respawn together has looked at in one tick. */
typedef struct RespawnWork {
    uint64_t tick;
    size_t looks;
} RespawnWork;

/* Each looks at every entity, so when very many go off at once, the later ones wait their turn. */
static void restore(Level *level, Entity *self) {
    RespawnWork *work = level_shared_state(level, self->type, sizeof *work);
    if (work->tick != level->tick)
        *work = (RespawnWork){level->tick, 0};
    if (work->looks > RESPAWN_LOOKS_PER_TICK) {
        self->next_think = 0;
        return;
    }
    work->looks += level->entities.slots.count + level->map_entities.count;
    for (Entity *entity = NULL; (entity = entity_next(level, entity));) {
        if (entity->source && is_restored_by(level, self, entity->source)) {
            messages_cancel(level, entity); /* What it had begun must not go on in its successors. */
            entity_remove(level, entity);
        }
    }
    Entities spawned = {0};
    for (size_t i = 0; i < level->map_entities.count; i++) {
        const EntityKeys *keys = &level->map_entities.entities[i];
        const EntityClass *type = is_restored_by(level, self, keys)
                                      ? class_find(level->classes, entity_keys_text(keys, "classname"))
                                      : NULL;
        if (type && !is_left_out(level, type, keys))
            spawn_from_map(level, type, keys, &spawned);
    }
    templates_take_members(level, &spawned);
    level_link_all(level, &spawned);
    for (size_t i = 0; i < spawned.count; i++)
        if (body_is_set(spawned.items[i]->body))
            physics_wake(level->physics, spawned.items[i]->body);
    ARRAY_FREE(spawned);
}

/* It waits for the next tick, so that being triggered many times in one restores once. */
static void restore_soon(Level *level, Entity *self, const Input *input) {
    (void)input;
    (void)level;
    self->next_think = 0;
}

static const KeyInfo world_keys[] = {
    {"message", KEY_TEXT, "", "The map's title", NULL},
    {"wad", KEY_TEXT, "", "The WAD files with its textures, with ; between them", NULL},
    {"skyname", KEY_TEXT, "", "The sky box: gfx/env/NAMErt.tga and its five fellows", NULL},
    {"gravity", KEY_NUMBER, "", "In a Quake or Quake 3 map, units a second squared; 800 if not set", NULL},
    {"materials_file", KEY_TEXT, "", "One more file of texture rules, for this map", NULL},
    {0}};
static const KeyInfo start_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "Where the player looks: pitch, yaw and roll", NULL}, {0}};
static const KeyInfo respawn_keys[] = {
    {"target", KEY_TARGET, "", "The name of what it puts back; a * in it matches any run of letters", NULL},
    {0}};

const EntityClass level_classes[] = {
    {.info = {"worldspawn", "The map itself", true, {world_keys}}},
    {.info = {"info_player_start", "Where the player starts", false, {start_keys}}},
    {.info = {"info_player_deathmatch",
              "Where the player starts, if there is no info_player_start",
              false,
              {start_keys}}},
    {.info = {"prop_respawn",
              "When triggered, puts props, breakables and joints back as the map made them, awake",
              false,
              {name_keys, respawn_keys}},
     .think = restore,
     .trigger = restore_soon},
    {.info.name = NULL}};
