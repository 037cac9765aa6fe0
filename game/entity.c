#include "game/entity.h"

#include "game/binding/entity_surface.h"
#include "game/brush.h"
#include "game/physics/joint.h"
#include "game/physics/query.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/core/report.h"

enum { CROWD_LIMIT = 1024 }; /* solid things at one point; each new one must be paired with them all */
#define LARGEST_NUMBER 1e9F

const KeyInfo name_keys[] = {{"targetname", KEY_NAME, "", "The name by which others target it", NULL}, {0}};

const KeyInfo target_keys[] = {{"target", KEY_TARGET, "", "What it triggers", NULL},
                               {"killtarget", KEY_TARGET, "", "What it removes", NULL},
                               {"delay", KEY_NUMBER, "0", "Seconds before it does either", NULL},
                               {0}};

const KeyInfo made_of_keys[] = {
    {"surfdata", KEY_SURFACE, "", "What it is made of: this decides its mass, grip, bounce and sounds", NULL},
    {"materialdata", KEY_TEXT, "", "Nuclide's other name for surfdata, used if that is not set", NULL},
    {"material", KEY_CHOICE, "", "GoldSrc's material, used if neither of the above is set", MATERIAL_CHOICES},
    {0}};

const KeyInfo render_keys[] = {
    {"rendermode", KEY_CHOICE, "0", "How it is drawn",
     "0=Normal|1=Colour|2=Texture|3=Glow|4=Solid|5=Additive"},
    {"renderamt", KEY_NUMBER, "255", "Opacity from 0 to 255, in any mode but Normal", NULL},
    {"rendercolor", KEY_VECTOR, "0 0 0", "Red, green and blue from 0 to 255, for the Colour mode", NULL},
    {0}};

const char *entity_text(const Entity *entity, const char *key) {
    return entity_keys_text(&entity->keys, key);
}

Place entity_key_place(const Entity *entity, const char *key) {
    const EntityKey *found = entity_keys_find(&entity->keys, key);
    return found ? found->place : entity->keys.place;
}

float entity_number(Game *game, const Entity *entity, const char *key, float otherwise) {
    Str text = str_trim(str_of(entity_text(entity, key)));
    double number;
    if (text.length && str_to_double(text, &number)) {
        report_ambiguous_comma(game->diagnostics, entity_key_place(entity, key), text);
        return (float)fmax(-LARGEST_NUMBER, fmin(number, LARGEST_NUMBER));
    }
    if (text.length)
        report_error(game->diagnostics, "bad-number", entity_key_place(entity, key),
                     "%s needs a number, not '%.*s'", key, STR_ARGS(text));
    return otherwise;
}

Vec3 entity_vector(Game *game, const Entity *entity, const char *key, Vec3 otherwise) {
    Str text = str_trim(str_of(entity_text(entity, key)));
    Vec3 vector;
    if (text.length && str_to_vec3(text, &vector))
        return v3_min(v3_max(vector, v3_splat(-LARGEST_NUMBER)), v3_splat(LARGEST_NUMBER));
    if (text.length)
        report_error(game->diagnostics, "bad-number", entity_key_place(entity, key),
                     "%s needs three numbers, not '%.*s'", key, STR_ARGS(text));
    return otherwise;
}

Entity *entity_get(const Game *game, EntityRef ref) {
    Entity *entity = ref.slot < game->entities.slots.count ? game->entities.slots.items[ref.slot] : NULL;
    return entity && entity->ref.serial == ref.serial && !entity->is_removed ? entity : NULL;
}

Entity *entity_find(const Game *game, const char *targetname, const Entity *after) {
    uint32_t slot = name_map_get(&game->entities.first_named, str_of(targetname));
    Entity *first = slot == NOT_FOUND ? NULL : game->entities.slots.items[slot];
    return !after ? first : after->next_named == first ? NULL : after->next_named;
}

Entity *entity_next(const Game *game, const Entity *after) {
    const Entities *slots = &game->entities.slots;
    for (size_t slot = after ? after->ref.slot + 1 : 0; slot < slots->count; slot++)
        if (slots->items[slot] && !slots->items[slot]->is_removed)
            return slots->items[slot];
    return NULL;
}

static void forget_name(Game *game, Entity *entity) {
    if (!entity->next_named)
        return;
    uint32_t *first = name_map_slot(&game->entities.first_named, str_of(entity->targetname));
    if (*first == entity->ref.slot)
        *first = entity->next_named == entity ? NOT_FOUND : entity->next_named->ref.slot;
    entity->next_named->previous_named = entity->previous_named;
    entity->previous_named->next_named = entity->next_named;
    entity->next_named = entity->previous_named = NULL;
}

static void read_name(Game *game, Entity *entity) {
    forget_name(game, entity);
    NameId name = game_intern(game, entity_text(entity, "targetname"));
    entity->targetname = game_name(game, name);
    entity->name = name != NO_NAME ? name : game_intern(game, entity->type->info.name);
    if (name == NO_NAME)
        return;
    uint32_t *slot = name_map_slot(&game->entities.first_named, str_of(entity->targetname));
    *slot = *slot == NOT_FOUND ? entity->ref.slot : *slot;
    Entity *first = game->entities.slots.items[*slot];
    entity->next_named = first;
    entity->previous_named = first == entity ? entity : first->previous_named;
    entity->previous_named->next_named = first->previous_named = entity;
}

static bool takes_keys(const EntityClass *type, const KeyInfo *list) {
    for (size_t i = 0; i < CLASS_KEY_LISTS; i++)
        if (type->info.keys[i] == list)
            return true;
    return false;
}

void entity_find_surface(Game *game, Entity *entity) {
    EntitySurfaceReason reason = {0};
    bool has_surface = entity->type->info.is_brush || takes_keys(entity->type, made_of_keys);
    entity->surface = has_surface ? entity_surface(game->surfaces->table, &entity->keys,
                                                   entity->type->material, game->diagnostics, &reason)
                                  : NO_SURFACE;
    entity->is_unbreakable = reason.unbreakable;
}

static void read_look(Game *game, Entity *entity) {
    float mode = entity_number(game, entity, "rendermode", RENDER_NORMAL);
    Look *look = &entity->look;
    look->mode = mode >= RENDER_NORMAL && mode <= RENDER_ADDITIVE ? (RenderMode)(int)mode : RENDER_NORMAL;
    float alpha = entity_number(game, entity, "alpha", 0); /* Quake ports' key, to which 0 means unset */
    look->alpha = clampf(look->mode != RENDER_NORMAL ? entity_number(game, entity, "renderamt", 0) / 255
                         : alpha > 0                 ? alpha
                                                     : 1,
                         0, 1);
    if (look->mode == RENDER_COLOR)
        look->colour = v3_scale(entity_vector(game, entity, "rendercolor", v3(0, 0, 0)), 1.0F / 255);
}

static void read_common_keys(Game *game, Entity *entity) {
    read_name(game, entity);
    entity->spawnflags = (uint32_t)maxf(entity_number(game, entity, "spawnflags", 0), 0);
    float pitch; /* to Quake, a lone number is one */
    entity->angles =
        str_to_float(str_of(entity_text(entity, "angles")), &pitch)
            ? v3(remainderf(pitch, 360), 0, 0)
            : entity_vector(game, entity, "angles", v3(0, entity_number(game, entity, "angle", 0), 0));
    read_look(game, entity);
    entity_find_surface(game, entity);
}

static const char *keep_file_name(Game *game, const char *file) {
    return file ? game_name(game, game_intern(game, file)) : NULL;
}

static EntityKey copy_key(Game *game, Entity *entity, EntityKey key) {
    key.name = arena_string(&entity->arena, str_of(key.name));
    key.value = arena_string(&entity->arena, str_of(key.value));
    key.place.file = keep_file_name(game, key.place.file);
    return key;
}

static Entity *new_entity(Game *game, const EntityClass *type, const EntityKeys *keys) {
    EntityTable *table = &game->entities;
    if (!table->free_slots.count) {
        ARRAY_PUSH(table->free_slots, (uint32_t)table->slots.count);
        ARRAY_PUSH(table->slots, NULL);
    }
    Entity *entity = NEW(Entity);
    *entity = (Entity){.type = type,
                       .ref = {table->free_slots.items[--table->free_slots.count], ++table->last_serial},
                       .next_think = NEVER,
                       .last_impact_time = -NEVER,
                       .model = NO_MODEL,
                       .rotation = QUAT_IDENTITY};
    table->slots.items[entity->ref.slot] = entity;
    EntityKey *copies = ARENA_NEW(&entity->arena, EntityKey, keys->count);
    for (size_t i = 0; i < keys->count; i++)
        copies[i] = copy_key(game, entity, keys->keys[i]);
    entity->keys = (EntityKeys){copies, keys->count, keys->place};
    entity->keys.place.file = keep_file_name(game, keys->place.file);
    entity->state = type->state_size ? memory_new(1, type->state_size) : NULL;
    if (type->think)
        ARRAY_PUSH(table->thinkers, entity);
    return entity;
}

/* Everything but the class's own `remove`. */
static void take_out(Game *game, Entity *entity) {
    entity->is_removed = true;
    for (LoopSlot slot = 0; slot < LOOP_SLOT_COUNT; slot++)
        loop_stop(game, entity, slot);
    entity_drop_body(game, entity);
    forget_name(game, entity);
    ARRAY_PUSH(game->entities.removed, entity);
}

static bool has_room(Game *game, const Entity *entity) {
    if (entity->model == NO_MODEL && !entity_is_prop(entity))
        return true;
    Vec3 middle = bounds_centre(entity_bounds(game, entity));
    if (physics_bodies_in(game->physics, (Bounds){middle, middle})->count <= CROWD_LIMIT)
        return true;
    report_error(game->diagnostics, "limit", entity->keys.place,
                 "this %s is left out: there are more than the limit of %d solid things in its place",
                 entity->type->info.name, CROWD_LIMIT);
    return false;
}

Entity *entity_spawn(Game *game, const EntityClass *type, const EntityKeys *keys) {
    if (game->entities.slots.count - game->entities.free_slots.count >= ENTITY_LIMIT) {
        report_error(game->diagnostics, "limit", keys->place,
                     "there are already %d entities, which is the limit", ENTITY_LIMIT);
        return NULL;
    }
    Entity *entity = new_entity(game, type, keys);
    read_common_keys(game, entity);
    entity->origin = v3_limit(entity_vector(game, entity, "origin", v3(0, 0, 0)), WORLD_LIMIT);
    entity->health = entity_number(game, entity, "health", 0);
    if ((type->info.is_brush && !brush_read_model(game, entity)) || !has_room(game, entity) ||
        (type->spawn && !type->spawn(game, entity)))
        take_out(game, entity);
    return entity->is_removed ? NULL : entity;
}

void entity_link(Game *game, Entity *entity) {
    if (entity && !entity->is_removed && entity->type->link)
        entity->type->link(game, entity);
}

void entity_drop_body(Game *game, Entity *entity) {
    Body *body = entity->body;
    if (!body)
        return;
    while (body->joints)
        entity_remove(game, joint_owner(body->joints));
    entity->body = NULL;
    body_destroy(game->physics, body);
}

void entity_remove(Game *game, Entity *entity) {
    if (entity->is_removed || entity == game->world || entity == game->player.entity)
        return;
    entity->is_removed = true;
    if (entity->type->remove)
        entity->type->remove(game, entity);
    take_out(game, entity);
}

/* The keys move to a fresh arena, so that setting one over and over uses no more memory. */
static void store_key(Game *game, Entity *entity, const EntityKey *key) {
    Arena old = entity->arena;
    entity->arena = (Arena){0};
    EntityKey *keys = ARENA_NEW(&entity->arena, EntityKey, entity->keys.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < entity->keys.count; i++)
        if (!text_equal(entity->keys.keys[i].name, key->name))
            keys[count++] = copy_key(game, entity, entity->keys.keys[i]);
    keys[count++] = copy_key(game, entity, *key);
    entity->keys.keys = keys;
    entity->keys.count = count;
    arena_free(&old);
}

void entity_set_key(Game *game, Entity *entity, const EntityKey *key) {
    store_key(game, entity, key);
    if (entity->type->changed) {
        read_common_keys(game, entity);
        if (text_equal(key->name, "health"))
            entity->health = entity_number(game, entity, "health", 0);
        entity->type->changed(game, entity, key->name);
        return;
    }
    entity_remove(game, entity);
    Entity *fresh = entity->is_removed ? entity_spawn(game, entity->type, &entity->keys) : NULL;
    if (fresh)
        fresh->source = entity->source;
    entity_link(game, fresh);
}

void entities_think(Game *game) {
    const Entities *thinkers = &game->entities.thinkers;
    for (size_t i = 0, count = thinkers->count; i < count; i++) {
        Entity *entity = thinkers->items[i];
        if (!entity->is_removed && entity->next_think < game->time + TICK_SECONDS / 2) {
            entity->next_think = NEVER;
            entity->type->think(game, entity);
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
    free(entity->state);
    free(entity);
}

void entities_collect(Game *game) {
    EntityTable *table = &game->entities;
    if (!table->removed.count)
        return;
    drop_removed(&table->thinkers);
    drop_removed(&table->volumes);
    for (size_t i = 0; i < table->removed.count; i++) {
        Entity *entity = table->removed.items[i];
        table->slots.items[entity->ref.slot] = NULL;
        ARRAY_PUSH(table->free_slots, entity->ref.slot);
        free_entity(entity);
    }
    table->removed.count = 0;
}

void entities_clear(Game *game) {
    EntityTable *table = &game->entities;
    game->world = game->player.entity = NULL;
    for (Entity *entity = NULL; (entity = entity_next(game, entity));)
        entity_remove(game, entity);
    entities_collect(game);
    ARRAY_FREE(table->slots);
    ARRAY_FREE(table->free_slots);
    ARRAY_FREE(table->removed);
    ARRAY_FREE(table->thinkers);
    ARRAY_FREE(table->volumes);
    name_map_free(&table->first_named);
    table->last_serial = 0;
}
