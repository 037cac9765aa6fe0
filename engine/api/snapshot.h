/* Commands pass from client to game, and snapshots back. No item of a snapshot's arrays holds a pointer. */
#ifndef SCUFF_API_SNAPSHOT_H
#define SCUFF_API_SNAPSHOT_H

#include "../../lib/core/mesh.h"
#include "../../lib/core/shape.h"
#include "../../lib/core/tick.h"
#include "names.h"
#include "sound.h"
#include "vec.h"

#include <stdalign.h>
#include <stddef.h>

enum {
    BUTTON_JUMP = 1,
    BUTTON_DUCK = 2,
    BUTTON_WALK = 4,
    BUTTON_USE = 8,
    BUTTON_ATTACK = 16,
    BUTTON_ROTATE = 32 /* While it is down, the turn is that of what the player carries, if anything. */
};

/* Holds the player's wishes for one tick. */
typedef struct UserCommand {
    float forward, right; /* -1 to 1 */
    /* The player turned these degrees since the last command. The game owns the view's angles. */
    float pitch, yaw;
    uint32_t buttons;
} UserCommand;

#define VIEW_PITCH_LIMIT 89.0F /* degrees */

/* These tell of what is under the crosshair, in reach of empty hands. */
enum { HANDS_CAN_LIFT = 1, HANDS_CAN_PULL = 2, HANDS_TOO_HEAVY = 4, HANDS_TOO_LARGE = 8 };

typedef struct View {
    /* These are at this tick and the one before. After a teleport they are the same. */
    Vec3 eye, previous_eye;
    Vec3 feet;
    Vec3 angles;
    Vec3 velocity;
    float health;
    uint32_t liquid; /* The eye is in this liquid, such as CONTENTS_WATER, or in none if it is 0. */
    bool on_ground;
    bool carrying;
    bool can_use;  /* +use would do something. */
    NameId ground; /* The player stands on this surface. */
    Acoustics acoustics;
    uint32_t hands;  /* It has flags such as HANDS_CAN_LIFT. */
    float load_mass; /* The prop that those tell of has this many kg. */
    /* What is carried is held this many units along the view. At a firmness of 1 it goes wherever the view
     * turns, and at 0 something hinders it. */
    float hold_distance, hold_firmness;
} View;

/* These are the values of GoldSrc's `rendermode`. */
typedef enum RenderMode {
    RENDER_NORMAL,
    RENDER_COLOR,
    RENDER_TEXTURE,
    RENDER_GLOW,
    RENDER_SOLID,
    RENDER_ADDITIVE
} RenderMode;

#define NO_SURFACE UINT32_MAX

/* A visual is one thing to draw, besides the world. */
typedef struct Visual {
    uint32_t id; /* It is never 0, and is not used again in a map. Each collider of a body has its own. */
    Shape shape;
    uint32_t model; /* SHAPE_BRUSH draws this model of the map. */
    Vec3 size;      /* Other shapes have these whole extents. Capsules and cylinders lie along Z. */
    Vec3 origin, previous_origin;
    Quat rotation, previous_rotation;
    NameId skin;      /* Other shapes wear the image at this path. */
    uint32_t surface; /* It indexes Snapshot.surfaces, or is NO_SURFACE if each face keeps its own. */
    RenderMode mode;
    float alpha;    /* It runs from 0 to 1, and applies in every mode. */
    Vec3 colour;    /* RENDER_COLOR uses it. Each part runs from 0 to 1. */
    float scroll;   /* A conveyor's textures move at this many units/s. */
    bool alternate; /* It shows its +a frames, as a pressed button does. */
    bool is_prop;   /* It tumbles, so it is lit from where it is and casts a shadow. */
    bool is_asleep; /* The physics leaves this prop alone until something disturbs it. */
    /* SHAPE_MESH draws this one, with the middle of its bounds at `origin`. `size` is that of those bounds.
     */
    MeshId mesh;
    float scale;
    /* If `surface` is NO_SURFACE, the mesh's materials have the surfaces from here in material_surfaces. */
    uint32_t first_surface;
    bool has_centre_of_mass; /* Of the visuals of one body, only one has it. */
    Vec3 centre_of_mass;     /* It is in units from `origin`, along the visual's own axes. */
    bool is_held;            /* The player carries it. */
} Visual;

/* Describes a loop that is sounding. One that a snapshot leaves out has ended. */
typedef struct LoopState {
    uint32_t loop;
    VoiceParams voice;
} LoopState;

typedef struct SurfaceInfo {
    NameId name;
    char letter;
} SurfaceInfo;

typedef struct ContactInfo {
    Vec3 origin, normal;
    float slip; /* units/s */
} ContactInfo;

/* Holds one row of what the inspector says about the thing under the crosshair. */
typedef struct InspectorRow {
    char label[24];
    char text[232];
} InspectorRow;

enum {
    NODE_UNSEEN = 1, /* It has no visual, as a trigger or a relay has none. */
    NODE_OFF = 2,    /* It is disabled or locked. */
    NODE_ACTIVE = 4, /* It is pressed, touched, or has just heard something. */
    NODE_AIMED = 8   /* It is under the crosshair. */
};

/* A node is an entity that takes part in the map's logic. */
typedef struct LinkNode {
    Vec3 origin, size; /* These give an upright box by its middle and whole extents. A point has no size. */
    float range;       /* It senses this many units around itself, or is 0. */
    uint32_t flags;
    char name[48];
    char status[64];
} LinkNode;

enum {
    LINK_REFERENCE = 1, /* It sends nothing: it names a filter, a path, a master or the like. */
    LINK_BROKEN = 2,    /* Its input is unknown; or its name is, and then both ends are at the sender. */
    LINK_AIMED = 4      /* One of its ends is under the crosshair. */
};

typedef struct Link {
    Vec3 from, to;
    uint32_t flags;
    char label[96];
} Link;

/* Offers one surface for what is being painted. */
typedef struct PaintChoice {
    NameId surface;
    NameId reason; /* This says why it is a likely one, or is NO_NAME. */
} PaintChoice;

/* These parts of a snapshot cost time, and so are filled only on request. */
enum { WANT_VISUALS = 1, WANT_CONTACTS = 2, WANT_INSPECTION = 4, WANT_LINKS = 8 };

enum { LIGHT_STYLE_COUNT = 256 };

/* The arrays belong to the game, and last until its next call. */
typedef struct Snapshot {
    double time;
    View view;
    /* The alignment keeps the spacing of the fields from here on as `view` grows. */
    alignas(8) const LoopState *loops;
    size_t loop_count;
    const SurfaceInfo *surfaces; /* The index is a surface ID, and 0 is `default`. */
    size_t surface_count;
    const uint32_t *texture_surfaces; /* It has the surface of each of the map's textures. */
    size_t texture_count;
    uint32_t scripts_serial; /* It changes whenever the two arrays above do. */

    const Visual *visuals;
    size_t visual_count;
    const float *light_styles; /* LIGHT_STYLE_COUNT of them come with the visuals. Normal light is 1. */
    const ContactInfo *contacts;
    size_t contact_count;
    const InspectorRow *inspection;
    size_t inspection_count;
    const LinkNode *nodes;
    size_t node_count;
    const Link *links;
    size_t link_count;
    const uint32_t *material_surfaces; /* They come with the visuals. */
    size_t material_surface_count;
    const Ringing *ringing; /* These bodies were touched lately. */
    size_t ringing_count;
    const Tap *taps; /* These are of the last tick. */
    size_t tap_count;
    /* These are from the last `paint_pick`, best first. There are none if it found nothing to paint. */
    const PaintChoice *paint_choices;
    size_t paint_choice_count;
    NameId paint_target, paint_surface; /* They are what `paint` calls it, and what it is made of now. */
    NameId paint_faults[2]; /* These say why it cannot be painted for this map, or for all maps. */
} Snapshot;

#endif
