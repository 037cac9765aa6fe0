#include "lib/contact_audio/touch_forms.h"

#include "lib/contact_audio/internal.h"
#include "lib/contact_audio/support.h"

#define PANEL_LENGTH 96.0F /* units */
#define PANEL_WIDTH 64.0F
#define SOLID_DEPTH 8.0F      /* of stone and earth */
#define LARGEST_FITTING 48.0F /* units: a shorter brush is taken to be drawn as it really is */
#define EDGE_SHARE 0.85F      /* of the way to a panel's edge, which is held still, that a blow may land */
#define CORNER_SHARE                                                                                         \
    0.25F /* of a body's least extent, as the radius of an edge or a face that is not quite flat */
#define BLUNTEST 2.0F           /* units: the most that this radius can be */
#define RIM_MASS_SHARE 0.2F     /* of a disc, that a blow at its rim must stop */
#define PLOUGHED_HARDNESS 0.25F /* Softer ground is stirred by what slides on it, as snow and grass are. */
#define ACROSS_GRAIN 0.12F      /* of wood's stiffness along it */
#define DENT_WIDTH 0.08F        /* units, of the patch where two things meet */
#define FLATTEST 0.03F          /* radians of tilt */
#define FARTHEST_PANEL 1e9F     /* Its number must fit an int. */

static float across(float along, float extent) {
    return extent > 0 ? clampf(2 * along / extent, -1, 1) : 0;
}

void touch_set_shape(Touch *touch, Shape shape, Vec3 size, Vec3 point, Vec3 direction) {
    touch->form.kind = shape == SHAPE_SPHERE                               ? FORM_SPHERE
                       : shape == SHAPE_CYLINDER || shape == SHAPE_CAPSULE ? FORM_CYLINDER
                                                                           : FORM_BOX;
    touch->form.size = size;
    touch->place = v3(across(point.x, size.x), across(point.y, size.y), across(point.z, size.z));
    touch->direction = direction;
}

/* A map's brushes are as thick as its grid, whatever they stand for, so the depth is what a builder would
 * use. */
static float slab_depth(const Surface *surface) {
    if (surface->stuff.thickness > 0)
        return surface->stuff.thickness;
    switch (surface->letter) {
    case 'M':
    case 'V':
    case 'P':
    case 'U':
        return 0.25F;
    case 'Y':
    case 'L':
        return 0.5F;
    case 'W':
    case 'G':
        return 1.25F;
    default:
        return SOLID_DEPTH;
    }
}

bool touch_ground_sounds(const Surface *surface) {
    bool rings = surface->contact_stiffness >= LEAST_RINGING_STIFFNESS && slab_depth(surface) < SOLID_DEPTH;
    return rings || surface->hardness < PLOUGHED_HARDNESS;
}

void touch_set_slab(Touch *touch, const Surface *surface, SurfaceId id, Vec3 point, Vec3 direction) {
    Vec3 lean = v3_abs(direction);
    int axis = lean.z >= lean.x && lean.z >= lean.y ? 2 : lean.y >= lean.x;
    Vec3 flat = axis == 2 ? point : axis ? v3(point.x, point.z, point.y) : v3(point.y, point.z, point.x);
    Vec3 panels = v3(flat.x / PANEL_LENGTH, flat.y / PANEL_WIDTH, flat.z / PANEL_WIDTH + 0.4F);
    panels = v3_min(v3_max(panels, v3_splat(-FARTHEST_PANEL)), v3_splat(FARTHEST_PANEL));
    Vec3 panel = v3(floorf(panels.x), floorf(panels.y), floorf(panels.z));
    uint32_t numbers[] = {(uint32_t)(int)panel.x, (uint32_t)(int)panel.y, (uint32_t)(int)panel.z,
                          (uint32_t)axis};
    touch->part = id;
    for (int i = 0; i < 4; i++)
        touch->part = touch_part_within(touch->part, numbers[i]);
    touch->form = (Form){FORM_SLAB, v3(PANEL_LENGTH, PANEL_WIDTH, slab_depth(surface)), surface->stuff};
    touch->place =
        v3(EDGE_SHARE * (2 * (panels.x - panel.x) - 1), EDGE_SHARE * (2 * (panels.y - panel.y) - 1), 1);
    touch->direction = v3(0, 0, -1);
    touch->support.damping = BUILT_IN_DAMPING;
}

void touch_build_in(Touch *touch, const Surface *surface, SurfaceId id, Vec3 point, Vec3 direction,
                    bool is_brush) {
    Vec3 size = sorted_extents(touch->form.size);
    if (size.y <= PANEL_LENGTH && !(is_brush && size.z > LARGEST_FITTING && size.x > slab_depth(surface)))
        return;
    uint32_t part = touch->part;
    touch_set_slab(touch, surface, id, point, direction);
    touch->part = touch_part_within(touch->part, part);
    touch->form.size = v3_min(touch->form.size, v3(size.z, size.y, size.x > 0 ? size.x : INFINITY));
}

/* 1/units. Maps and characters are flat. */
static float curvature(const BodySummary *body) {
    if (body->radius <= 0)
        return 0;
    if (body->shape == SHAPE_SPHERE || body->shape == SHAPE_CAPSULE)
        return 2 / body->size.x;
    return 1 / minf(CORNER_SHARE * sorted_extents(body->size).x, BLUNTEST);
}

/* Returns the GPa that a blow meets. Wood is nearly always struck across its grain. A hollow body's wall
 * gives way too, in series with its stuff, and is as stiff as its thickness squared over its width. */
static float blow_stiffness(const Surface *surface, const BodySummary *body) {
    float wall = surface->stuff.thickness, hollow = sorted_extents(body->size).x - 2 * wall;
    float stiffness = surface->contact_stiffness * (surface->letter == 'W' ? ACROSS_GRAIN : 1);
    if (body->kind != BODY_DYNAMIC || wall <= 0 || hollow <= 0)
        return stiffness;
    return stiffness / (1 + DENT_WIDTH * hollow / (wall * wall));
}

void touch_set_drive(Touch *touch, const SurfaceTable *table, const ContactReport *report, int side) {
    static const TouchKind kinds[] = {[CONTACT_IMPACT] = TOUCH_BLOW,
                                      [CONTACT_SPLASH] = TOUCH_BLOW,
                                      [CONTACT_SLIDING] = TOUCH_SCRAPE,
                                      [CONTACT_ROLLING] = TOUCH_ROLL};
    const BodySummary *first = &report->sides[0].body;
    const Surface *other = surface_at(table, report->sides[!side].surface);
    touch->kind = kinds[report->kind];
    touch->other_mass = report->sides[!side].body.mass;
    touch->other_stiffness = report->kind == CONTACT_IMPACT
                                 ? blow_stiffness(other, &report->sides[!side].body)
                                 : other->contact_stiffness;
    touch->other_roughness = other->stuff.roughness;
    float bend = curvature(first) + curvature(&report->sides[1].body);
    touch->radius = report->kind == CONTACT_SPLASH    ? first->radius
                    : report->kind == CONTACT_ROLLING ? sorted_extents(first->size).y / 2
                    : bend > 0                        ? 1 / bend
                                                      : 0;
    touch->speed = report->speed;
    touch->impulse = report->impulse;
    touch->load = report->load;
}

void touch_set_knock(Touch *touch, const Surface *ground, float speed, float turn) {
    Vec3 size = touch->form.size;
    float along = cosf(turn), aside = sinf(turn), thinnest = sorted_extents(size).x;
    bool is_z = touch->form.kind != FORM_BOX || size.z == thinnest, is_y = size.y == thinnest;
    touch->kind = TOUCH_BLOW;
    touch->place = is_z ? v3(along, aside, -1) : is_y ? v3(along, -1, aside) : v3(-1, along, aside);
    touch->direction = is_z ? v3(0, 0, 1) : is_y ? v3(0, 1, 0) : v3(1, 0, 0);
    touch->other_mass = touch->load = 0;
    touch->other_stiffness = ground->contact_stiffness;
    touch->other_roughness = ground->stuff.roughness;
    touch->radius = minf(CORNER_SHARE * thinnest, BLUNTEST);
    touch->speed = speed;
    touch->impulse = RIM_MASS_SHARE * touch->mass * speed;
}

float touch_rim_speed(const Touch *touch, Vec3 spin) {
    Vec3 up = touch->direction, along_rim = v3(-up.y, up.x, 0);
    float tilt_squared = maxf(v3_length_squared(along_rim), FLATTEST * FLATTEST);
    return touch->form.size.x / 2 * fabsf(v3_dot(v3_cross(spin, up), along_rim)) / tilt_squared;
}
