/* The running map, as entities see it: its geometry, surfaces, physics, time and entities. It holds nothing
 * of any one class. */
#ifndef SCUFF_GAME_CORE_LEVEL_H
#define SCUFF_GAME_CORE_LEVEL_H

#include "game/binding/physics_world.h"
#include "game/core/events.h"
#include "game/core/inputs.h"
#include "game/core/loops.h"
#include "game/core/models.h"
#include "game/core/noises.h"
#include "game/core/outputs.h"
#include "game/core/ringing.h"
#include "game/core/shared_state.h"
#include "game/core/spawn.h"
#include "game/core/taps.h"
#include "game/core/targets.h"
#include "game/core/touches.h"
#include "lib/contact_audio/contact_audio.h"
#include "lib/core/random.h"

typedef struct GameCvars {
    const Cvar *gravity, *max_speed, *max_velocity, *rules_by_prefix, *restitution_rule, *size_pitch,
        *may_sleep, *validates, *threads, *avx2, *guesses;
} GameCvars;

/* What the client needs to know of the surface table, by surface ID. */
typedef struct SurfaceNames {
    ARRAY(SurfaceInfo) infos;
    ARRAY(NameId) skins;
    uint32_t serial;
} SurfaceNames;

/* Where sounds are heard from. The player keeps it up to date. */
typedef struct Ears {
    Vec3 origin, facing;
    bool in_liquid;
} Ears;

/* How the player left the last map, by an exit with a landmark. */
typedef struct Arrival {
    NameId map, landmark;
    Vec3 offset; /* of the feet from the landmark */
    Vec3 velocity, angles;
    bool is_ducked;
} Arrival;

struct Level {
    const GameImport *import;
    DiagnosticSink diagnostics;
    GameCvars cvars;
    ClassLists classes;

    uint32_t maps_started;
    const Map *map; /* NULL before the first */
    Arena arena;    /* It lasts as long as the map runs. */
    EntityList map_entities;
    float map_gravity; /* units/s^2: the worldspawn's, or else the usual */
    SurfaceSet *surfaces;
    SurfaceNames surface_names;
    MeshTable meshes;
    PairRule *pair_rule; /* It lasts as long as the surfaces that it is for. */
    Physics *physics;
    ScuffContactAudio *contact_audio;
    Random random;
    uint64_t tick;
    double time; /* seconds since the map started; during a tick, at its end */

    EntityTable entities;
    Entity *world, *player; /* Neither can be removed. */
    ARRAY(SharedState) shared;
    NameTable targetnames;
    MessageQueue messages;
    EventQueue events;
    LoopTable loops;
    Touches touches;
    RingingBodies ringing;
    Taps taps;
    Ears ears;
    NoiseListener *listeners;
    Acoustics chosen_room; /* If it has a decay, the map has put it in place of the measured room. */
    Arrival arrival;       /* It outlasts the map. */
    float light_styles[LIGHT_STYLE_COUNT]; /* They are all 1 when a map starts. */
};

/* Drops the running map, if there is one, and sets up this one with no entities but the world. */
void level_start(Level *level, const Map *map, uint64_t seed);
void level_free(Level *level);
RuleSettings level_rule_settings(const Level *level);
/* Reads the surface scripts for the running map. */
SurfaceSet *level_load_surfaces(const Level *level);
/* Takes the set over. `new_ids` is from surface_set_new_ids. Bodies and sounds are renumbered; entities are
 * not. */
void level_replace_surfaces(Level *level, SurfaceSet *surfaces, const SurfaceId *new_ids);
/* Tells the libraries of any change to the console variables. */
void level_apply_cvars(Level *level);
/* Units/s^2: sv_gravity if the user has set it, else the map's. */
float level_gravity(const Level *level);
/* The speed that the player never exceeds, in units/s. Quake 3 has no cap, so in its maps this is far beyond
 * any use unless the user has set sv_maxvelocity. */
float level_player_speed_cap(const Level *level);

static inline const Surface *level_surface(const Level *level, SurfaceId id) {
    return surface_at(level->surfaces->table, id);
}

static inline NameId level_surface_name(const Level *level, SurfaceId id) {
    return id == NO_SURFACE ? NO_NAME : level->surface_names.infos.items[id].name;
}

static inline NameId level_intern(const Level *level, const char *text) {
    return level->import->names->intern(level->import->names->context, text);
}

static inline const char *level_name(const Level *level, NameId name) {
    return level->import->names->text(level->import->names->context, name);
}

/* Takes the name of a soundDef or a file. If that is missing, it is reported at the place. */
static inline SoundId level_sound(const Level *level, const char *name, Place place) {
    return level->import->sounds->resolve(level->import->sounds->context, &(SoundRequest){name, NULL, place});
}

#endif
