#include "game/level.h"

#include "game/classes.h"
#include "game/map_classes.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { UNKNOWN_CLASSES_NAMED = 8, RESPAWN_LOOKS_PER_TICK = 200000 };
/* It makes no entity: its keys are read from the map's text, by the parts that need them. */
#define WORLDSPAWN (&level_classes[0])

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

static void report_unknown(Game *game, UnknownClasses *unknown) {
    ARRAY_SORT(unknown->counts, commonest_first);
    char list[UNKNOWN_CLASSES_NAMED * 96] = "";
    for (size_t i = 0; i < unknown->counts.count && i < UNKNOWN_CLASSES_NAMED; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%zu %.64s", i ? ", " : "",
                 unknown->counts.items[i].count, unknown->counts.items[i].name);
    if (unknown->total)
        report_warning(game->diagnostics, "unknown-class", place_in(game->map->entity_file),
                       "%zu %s of a class that Scuff does not have: %s%s", unknown->total,
                       unknown->total == 1 ? "entity is left out, being" : "entities are left out, being",
                       list, unknown->counts.count > UNKNOWN_CLASSES_NAMED ? ", and others" : "");
    ARRAY_FREE(unknown->counts);
    name_map_free(&unknown->indices);
}

static bool is_left_out(const Game *game, const EntityClass *type, const EntityKeys *keys) {
    return type == WORLDSPAWN || map_leaves_out(game, keys);
}

static void spawn_from_map(Game *game, const EntityClass *type, const EntityKeys *keys, Entities *spawned) {
    Entity *entity = entity_spawn(game, type, keys);
    if (entity) {
        entity->source = keys;
        ARRAY_PUSH(*spawned, entity);
    }
}

/* Props join their parents first, since that decides which bodies there are for joints to hold. */
static void link_all(Game *game, Entities *spawned) {
    for (int props = 1; props >= 0; props--)
        for (size_t i = 0; i < spawned->count; i++)
            if (entity_is_prop(spawned->items[i]) == props)
                entity_link(game, spawned->items[i]);
    for (size_t i = 0; i < spawned->count; i++)
        prop_finish(game, spawned->items[i]);
}

void level_populate(Game *game) {
    static const EntityClass world_class = {.info.name = "world"};
    game->world = entity_spawn(game, &world_class, &(EntityKeys){0});
    physics_set_world_owner(game->physics, game->world);
    player_spawn(game);
    UnknownClasses unknown = {0};
    Entities spawned = {0};
    for (size_t i = 0; i < game->map_entities.count; i++) {
        const EntityKeys *keys = &game->map_entities.entities[i];
        const EntityClass *type = class_find(entity_keys_text(keys, "classname"));
        if (is_left_out(game, type, keys))
            continue;
        if (!type) {
            count_unknown(&unknown, entity_keys_text(keys, "classname"));
            type = stand_in_for(keys);
        }
        if (type)
            spawn_from_map(game, type, keys, &spawned);
    }
    report_unknown(game, &unknown);
    link_all(game, &spawned);
    ARRAY_FREE(spawned);
    player_start(game);
}

static bool is_restored_by(const Entity *respawner, const EntityKeys *keys) {
    const char *name = entity_keys_text(keys, "targetname");
    return *name && str_matches(str_of(name), str_of(entity_text(respawner, "target"))) &&
           class_find(entity_keys_text(keys, "classname")) != respawner->type;
}

/* Each looks at every entity, so when very many go off at once, the later ones wait their turn. */
static void restore(Game *game, Entity *self) {
    if (game->respawn_looks > RESPAWN_LOOKS_PER_TICK) {
        self->next_think = 0;
        return;
    }
    game->respawn_looks += game->entities.slots.count + game->map_entities.count;
    for (Entity *entity = NULL; (entity = entity_next(game, entity));)
        if (entity->source && is_restored_by(self, entity->source))
            entity_remove(game, entity);
    Entities spawned = {0};
    for (size_t i = 0; i < game->map_entities.count; i++) {
        const EntityKeys *keys = &game->map_entities.entities[i];
        const EntityClass *type =
            is_restored_by(self, keys) ? class_find(entity_keys_text(keys, "classname")) : NULL;
        if (type && !is_left_out(game, type, keys))
            spawn_from_map(game, type, keys, &spawned);
    }
    link_all(game, &spawned);
    for (size_t i = 0; i < spawned.count; i++)
        if (spawned.items[i]->body)
            body_wake(game->physics, spawned.items[i]->body);
    ARRAY_FREE(spawned);
}

/* On the next tick, so that being triggered many times in one restores once. */
static void restore_soon(Game *game, Entity *self) {
    (void)game;
    self->next_think = 0;
}

static const KeyInfo world_keys[] = {
    {"message", KEY_TEXT, "", "The map's title", NULL},
    {"wad", KEY_TEXT, "", "The WAD files with its textures, with ; between them", NULL},
    {"skyname", KEY_TEXT, "", "The sky box: gfx/env/NAMErt.tga and its five fellows", NULL},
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
