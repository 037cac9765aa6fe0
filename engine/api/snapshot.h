/* What passes between client and game: commands one way, snapshots back. No record holds a pointer. */
#ifndef SCUFF_API_SNAPSHOT_H
#define SCUFF_API_SNAPSHOT_H

#include "../../lib/core/shape.h"
#include "../../lib/core/tick.h"
#include "names.h"
#include "sound.h"
#include "vec.h"

#include <stdalign.h>
#include <stddef.h>

enum { BUTTON_JUMP = 1, BUTTON_DUCK = 2, BUTTON_WALK = 4, BUTTON_USE = 8, BUTTON_ATTACK = 16 };

/* The player's wishes for one tick. */
typedef struct UserCommand {
    float forward, right; /* -1 to 1 */
    float pitch, yaw;     /* degrees turned since the last command; the game owns the view's angles */
    uint32_t buttons;
} UserCommand;

#define VIEW_PITCH_LIMIT 89.0F /* degrees */

typedef struct View {
    Vec3 eye, previous_eye; /* at this tick and the one before; the same after a teleport */
    Vec3 feet;
    Vec3 angles;
    Vec3 velocity;
    float health;
    uint32_t liquid; /* CONTENTS_WATER and the like if the eye is in one, else 0 */
    bool on_ground;
    bool carrying;
    bool can_use;  /* +use would do something */
    NameId ground; /* the surface stood on */
    Acoustics acoustics;
} View;

/* GoldSrc's `rendermode`. */
typedef enum RenderMode {
    RENDER_NORMAL,
    RENDER_COLOR,
    RENDER_TEXTURE,
    RENDER_GLOW,
    RENDER_SOLID,
    RENDER_ADDITIVE
} RenderMode;

#define NO_SURFACE UINT32_MAX

/* One thing to draw, besides the world. */
typedef struct Visual {
    uint32_t id; /* never 0, and not used again in a map; the colliders of one body have one each */
    Shape shape;
    uint32_t model; /* SHAPE_BRUSH: index of the map's model */
    Vec3 size;      /* other shapes: whole extents; capsules and cylinders lie along Z */
    Vec3 origin, previous_origin;
    Quat rotation, previous_rotation;
    NameId skin;      /* other shapes: image path */
    uint32_t surface; /* index into Snapshot.surfaces; NO_SURFACE if each face keeps its own */
    RenderMode mode;
    float alpha;    /* 0 to 1; applies in every mode */
    Vec3 colour;    /* 0 to 1, for RENDER_COLOR */
    float scroll;   /* units/s at which a conveyor's textures move */
    bool alternate; /* show the +a frames, as a pressed button does */
    bool is_prop;   /* it tumbles, so it is lit from where it is and casts a shadow */
    bool is_asleep; /* the physics has stopped simulating this prop until something disturbs it */
} Visual;

/* A loop that is sounding. One that a snapshot leaves out has ended. */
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

/* One row of what the inspector says about the thing under the crosshair. */
typedef struct InspectorRow {
    char label[24];
    char text[232];
} InspectorRow;

/* The parts of a snapshot that cost time, and so are filled only on request. */
enum { WANT_VISUALS = 1, WANT_CONTACTS = 2, WANT_INSPECTION = 4 };

enum { LIGHT_STYLE_COUNT = 256 };

/* The arrays belong to the game, and last until its next call. */
typedef struct Snapshot {
    double time;
    View view;
    alignas(8) const LoopState *loops; /* aligned for the same reason as Event.foot */
    size_t loop_count;
    const SurfaceInfo *surfaces; /* by surface ID; 0 is `default` */
    size_t surface_count;
    const uint32_t *texture_surfaces; /* the surface of each of the map's textures */
    size_t texture_count;
    uint32_t scripts_serial; /* changes whenever the two arrays above do */

    const Visual *visuals;
    size_t visual_count;
    const float *light_styles; /* LIGHT_STYLE_COUNT of them, 1 being normal; comes with the visuals */
    const ContactInfo *contacts;
    size_t contact_count;
    const InspectorRow *inspection;
    size_t inspection_count;
} Snapshot;

#endif
