/* Everything that the game module knows. There are no globals. */
#ifndef SCUFF_GAME_STATE_H
#define SCUFF_GAME_STATE_H

#include "game/acoustics.h"
#include "game/emit.h"
#include "game/entity.h"
#include "game/physics/physics.h"
#include "game/player.h"
#include "game/targets.h"
#include "lib/core/name_map.h"
#include "lib/core/random.h"

typedef struct Settings {
    const Cvar *gravity, *max_speed, *max_velocity, *rules_by_prefix, *restitution_rule, *size_pitch,
        *may_sleep;
} Settings;

typedef ARRAY(Entity *) Entities;
typedef ARRAY(EntityRef) EntityRefs;

typedef struct EntityTable {
    Entities slots; /* NULL where one is free */
    ARRAY(uint32_t) free_slots;
    Entities removed;
    Entities thinkers; /* those whose class can think */
    Entities volumes;  /* triggers and ladders, and some that have been */
    NameMap first_named;
    uint32_t last_serial;
} EntityTable;

/* What the client needs to know of the surface table, by surface ID. */
typedef struct SurfaceNames {
    ARRAY(SurfaceInfo) infos;
    ARRAY(NameId) skins;
    uint32_t serial;
} SurfaceNames;

struct Game {
    const GameImport *import;
    DiagnosticSink diagnostics;
    Settings settings;

    const Map *map; /* NULL before the first */
    Arena map_arena;
    EntityList map_entities;
    SurfaceSet *surfaces, *staged_surfaces;
    SurfaceNames surface_names;
    Physics *physics;
    Random random;
    uint64_t tick;
    double time; /* seconds since the map started; during a tick, at its end */

    EntityTable entities;
    Entity *world;
    Player player;
    Targets targets;
    EntityRefs debris, watched;
    size_t respawn_looks; /* at entities, by prop_respawn in this tick */
    Emitter emitter;
    RoomProbe room;
    float light_styles[LIGHT_STYLE_COUNT]; /* all 1 when a map starts */

    ARRAY(Visual) visuals;
    ARRAY(ContactInfo) contacts;
    ARRAY(InspectorRow) inspection;
};

static inline const Surface *game_surface(const Game *game, SurfaceId id) {
    return surface_at(game->surfaces->table, id);
}

static inline NameId game_surface_name(const Game *game, SurfaceId id) {
    return id == NO_SURFACE ? NO_NAME : game->surface_names.infos.items[id].name;
}

static inline PhysicsSettings game_physics_settings(const Game *game) {
    const Settings *settings = &game->settings;
    return (PhysicsSettings){game->surfaces, settings->gravity->value, settings->max_velocity->value,
                             settings->restitution_rule->value != 0, settings->may_sleep->value != 0};
}

/* Tells the physics of any change to the console variables or the surfaces. */
static inline void game_apply_settings(Game *game) {
    PhysicsSettings settings = game_physics_settings(game);
    physics_configure(game->physics, &settings);
}

static inline NameId game_intern(const Game *game, const char *text) {
    return game->import->names->intern(game->import->names->context, text);
}

static inline const char *game_name(const Game *game, NameId name) {
    return game->import->names->text(game->import->names->context, name);
}

/* A soundDef or a file. If it is missing, that is reported at the place. */
static inline SoundId game_sound(const Game *game, const char *name, Place place) {
    return game->import->sounds->resolve(game->import->sounds->context, &(SoundRequest){name, NULL, place});
}

#endif
