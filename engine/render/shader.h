/* The GLSL of everything that is drawn: one text, of which flags pick the parts. */
#ifndef SCUFF_RENDER_SHADER_H
#define SCUFF_RENDER_SHADER_H

#include "lib/core/vec.h"

/* Each is a macro of the same name in the shader, 0 or 1. */
#define SHADE_FLAGS(FLAG)                                                                                    \
    FLAG(IMAGE)                                                                                              \
    FLAG(FOG)                                                                                                \
    FLAG(FOG_VOLUMES)                                                                                        \
    FLAG(LIGHTMAP)                                                                                           \
    FLAG(VERTEX_COLOUR)                                                                                      \
    FLAG(VERTEX_ALPHA)                                                                                       \
    FLAG(DIRECTED) /* lit from one side, as a prop is */                                                     \
    FLAG(INSTANCED)                                                                                          \
    FLAG(GLOW) /* see Image.glows */                                                                         \
    FLAG(CUT_OUT)                                                                                            \
    FLAG(WARP)                                                                                               \
    FLAG(TURBULENCE)                                                                                         \
    FLAG(MIRROR)                                                                                             \
    FLAG(SWELL)                                                                                              \
    FLAG(FACING)                                                                                             \
    FLAG(ON_AXIS)                                                                                            \
    FLAG(TINT)                                                                                               \
    FLAG(PREMULTIPLY)                                                                                        \
    FLAG(SKY_BOX)                                                                                            \
    FLAG(SKY_LAYERS)                                                                                         \
    FLAG(CLOUDS)

#define SHADE_BIT(name) SHADE_BIT_##name,
#define SHADE_MASK(name) SHADE_##name = 1 << SHADE_BIT_##name,
enum { SHADE_FLAGS(SHADE_BIT) };
enum { SHADE_FLAGS(SHADE_MASK) };

/* The shader has the same numbers. */
typedef enum Attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COORDINATES,
    ATTRIBUTE_COLOUR,
    ATTRIBUTE_ACROSS,
    ATTRIBUTE_DOWN,
    ATTRIBUTE_INSTANCE /* and those after it, one for each vector of a Placement */
} Attribute;

typedef struct Vec4 {
    Vec3 xyz;
    float w;
} Vec4;

/* What differs between the props of one draw call. */
typedef struct Placement {
    Vec4 axes[3]; /* the w's are the origin */
    Vec4 size;    /* w: half the length of a capsule's straight part */
    Vec4 ambient; /* w: alpha */
    Vec4 directed, direction;
    Vec4 tint;
} Placement;

enum { FOG_VOLUMES_AT_ONCE = 4 };

typedef struct FogVolume {
    Vec4 min, max; /* from the eye; the first's w is its distance */
    Vec4 colour;   /* w: one over the depth that can be seen; 0 ends the list */
} FogVolume;

/* The shader reads this as an array of vectors. */
typedef struct Uniforms {
    float view_projection[16];
    Vec4 eye;
    Vec4 fog;     /* w: per unit; what is seen falls as exp(-(w * depth)^2) */
    Vec4 axes[3]; /* of the model; the w's are its origin */
    Vec4 colour;
    Vec4 tint;  /* w: how much of it */
    Vec4 uv[2]; /* a UvTransform; the w's are a wave's size and its phase in radians */
    Vec4 ambient, directed, direction;
    float clearness;             /* the share that fog lets through at no distance */
    float keep_from, keep_below; /* the alpha test */
    float cloud_height;
    Vec4 swell; /* its middle and size in units, its phase, and how that grows with x + y + z; in radians */
    FogVolume volumes[FOG_VOLUMES_AT_ONCE];
} Uniforms;

enum { UNIFORM_VECTORS = sizeof(Uniforms) / sizeof(Vec4) };

/* The parts may point into it, so it must not be copied. */
typedef struct ShaderSource {
    const char *parts[4];
    char definitions[1024];
} ShaderSource;

void shader_source(ShaderSource *source, unsigned shade, bool is_fragment);

static inline void set_placing(Vec4 columns[3], const Axes *axes, Vec3 origin) {
    columns[0] = (Vec4){axes->x, origin.x};
    columns[1] = (Vec4){axes->y, origin.y};
    columns[2] = (Vec4){axes->z, origin.z};
}

#endif
