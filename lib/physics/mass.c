/* From a body's parts to its colliders, mass, centre and inertia. */
#include "lib/physics/internal.h"
#include "lib/physics/mesh_part.h"
#include "lib/physics/spin.h"

#define UNTURNING_INERTIA 1e9F /* units^2 */
/* This share of the sum about all axes is the least about any one, or a needle would spin without limit. */
#define LEAST_INERTIA_SHARE 0.002F

/* A collider whose mass is spread as its shape is. */
typedef struct WeighedCollider {
    Collider collider;
    float mass;
    Axes inertia; /* about its own centre and axes, for a mass of 1 */
} WeighedCollider;

Vec3 physics_shape_size(Shape shape, Vec3 asked) {
    Vec3 size = v3_min(v3_max(v3_abs(asked), v3_splat(SMALLEST_EXTENT)), v3_splat(LARGEST_EXTENT));
    float diameter = minf(size.x, size.y);
    switch (shape) {
    case SHAPE_SPHERE:
        return v3_splat(minf(diameter, size.z));
    case SHAPE_CAPSULE:
        return v3(diameter, diameter, maxf(size.z, diameter));
    case SHAPE_CYLINDER:
        return v3(diameter, diameter, size.z);
    default:
        return size;
    }
}

static SurfaceId face_surface(const Physics *physics, SurfaceId own, uint32_t texture) {
    const PhysicsSurfaces *surfaces = &physics->surfaces;
    if (own == NO_SURFACE)
        return texture_surface(physics, texture);
    return surfaces->on_texture ? surfaces->on_texture(surfaces->texture_context, own, texture) : own;
}

SurfaceId collider_surface(const Physics *physics, const Collider *collider, Vec3 outward) {
    if (collider->surface != NO_SURFACE &&
        !(physics->surfaces.on_texture && collider->shape.kind == CONVEX_HULL && !collider->mesh_part))
        return collider->surface;
    const HullFace *face =
        hull_face_towards(collider->shape.hull, axes_unrotate(&collider->shape.axes, outward));
    return face_surface(physics, collider->surface, face->texture);
}

SurfaceId model_surface(const Physics *physics, const Body *body, uint32_t texture) {
    if (body->mesh_parts)
        return body->surface != NO_SURFACE ? body->surface : body->mesh_parts->surfaces[texture];
    return face_surface(physics, body->surface, texture);
}

static uint32_t main_texture(const Hull *hull) {
    uint32_t best = NO_TEXTURE;
    float best_area = 0;
    for (int i = 0; i < hull->face_count; i++) {
        float area = 0;
        for (int j = 0; j < hull->face_count; j++)
            area += hull->faces[j].texture == hull->faces[i].texture ? hull->faces[j].area : 0;
        if (area > best_area && hull->faces[i].texture != NO_TEXTURE) {
            best = hull->faces[i].texture;
            best_area = area;
        }
    }
    return best;
}

/* A side that is buried in a neighbouring piece has no texture, and takes the piece's main one. */
static void find_textures(const PhysicsMap *map, uint32_t model, Hull *hull) {
    for (HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        Vec3 middle = hull->centre;
        for (int i = 0; i < face->count; i++)
            middle = v3_along(middle, face->corners[i], 1 / (float)face->count);
        Trace trace = map->trace(map->context, model, v3_along(middle, face->plane.normal, 0.5F),
                                 v3_along(middle, face->plane.normal, -0.5F), v3(0, 0, 0), MASK_SOLID);
        face->texture = trace.fraction < 1 && !trace.start_solid ? trace.texture : NO_TEXTURE;
    }
    uint32_t usual = main_texture(hull);
    for (HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++)
        face->texture = face->texture == NO_TEXTURE ? usual : face->texture;
}

static const ModelPieces *pieces_of_model(Physics *physics, uint32_t index) {
    ModelPieces *pieces = &physics->pieces[index];
    const PhysicsMap *map = &physics->map;
    const MapModel *model = &map->models[index];
    if (pieces->built)
        return pieces;
    pieces->built = true;
    pieces->hulls = ARENA_NEW(&physics->arena, const Hull *, model->solid_count);
    for (uint32_t i = 0; i < model->solid_count; i++) {
        const MapSolid *solid = &map->solids[model->first_solid + i];
        Hull *hull =
            solid->contents & MASK_SOLID
                ? hull_from_planes(&physics->arena, map->planes + solid->first_plane, solid->plane_count)
                : NULL;
        if (hull) {
            find_textures(map, index, hull);
            pieces->hulls[pieces->count++] = hull;
            pieces->volume += hull->volume;
        }
    }
    for (uint32_t i = 0; i < model->polygon_count; i++) {
        const MapPolygon *polygon = &map->polygons[model->first_polygon + i];
        const Vec3 *corners = map->vertices + polygon->first_vertex;
        for (uint32_t j = 2; j < polygon->vertex_count; j++)
            pieces->area +=
                v3_length(v3_cross(v3_sub(corners[j - 1], corners[0]), v3_sub(corners[j], corners[0]))) / 2;
    }
    return pieces;
}

static Axes diagonal(float x, float y, float z) {
    return (Axes){{x, 0, 0}, {0, y, 0}, {0, 0, z}};
}

/* Sets the mass, and turns a solid's inertia into a shell's by taking out a smaller copy of the shape. */
static void weigh(WeighedCollider *piece, const PhysicsSurface *surface, float area, float mass_scale) {
    float volume = piece->collider.volume;
    float filled = surface->thickness > 0 ? minf(area * surface->thickness / volume, 1) : 1;
    piece->inertia = inertia_scaled(piece->inertia, inertia_of_shell(filled));
    piece->mass = lump_mass((double)surface->density * filled * volume * CUBIC_METRES_PER_UNIT * mass_scale);
}

static WeighedCollider primitive_piece(const Physics *physics, const PartDef *part) {
    Vec3 half = v3_scale(physics_shape_size(part->shape, part->size), 0.5F), squares = v3_mul(half, half);
    WeighedCollider piece = {0};
    float area, radius = half.x;
    if (part->shape == SHAPE_BOX) {
        piece.collider.shape = convex_primitive(CONVEX_BOX, half);
        piece.collider.volume = 8 * half.x * half.y * half.z;
        area = 8 * (half.x * half.y + half.y * half.z + half.z * half.x);
        piece.inertia = inertia_scaled(
            diagonal(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y), 1.0F / 3);
    } else {
        /* A tube, with a ball shared between its ends unless it is a cylinder. */
        bool is_cylinder = part->shape == SHAPE_CYLINDER;
        float reach = is_cylinder ? half.z : half.z - radius;
        float tube = 2 * PI * squares.x * reach, ball = is_cylinder ? 0 : 4 * PI / 3 * squares.x * radius;
        piece.collider.shape = convex_primitive(is_cylinder ? CONVEX_CYLINDER
                                                : reach > 0 ? CONVEX_CAPSULE
                                                            : CONVEX_SPHERE,
                                                half);
        piece.collider.volume = tube + ball;
        area = 4 * PI * radius * reach + (is_cylinder ? 2 : 4) * PI * squares.x;
        float across = tube * (squares.x / 4 + reach * reach / 3) +
                       ball * (0.4F * squares.x + reach * reach + 0.75F * reach * radius);
        piece.inertia =
            inertia_scaled(diagonal(across, across, squares.x * (tube / 2 + 0.4F * ball)), 1 / (tube + ball));
    }
    weigh(&piece, physics_surface(physics, part->surface), area, part->mass_scale);
    return piece;
}

static void add_piece(Assembly *assembly, const PartDef *part, WeighedCollider piece, Vec3 centre) {
    piece.collider.offset = v3_add(part->pose.origin, quat_rotate(part->pose.rotation, centre));
    piece.collider.axes = quat_axes(part->pose.rotation);
    piece.collider.surface = part->surface;
    piece.collider.owner = part->owner;
    ARRAY_PUSH(assembly->colliders, piece.collider);
    ARRAY_PUSH(assembly->lumps,
               (Lump){piece.mass, piece.collider.offset, piece.collider.axes, piece.inertia});
}

/* A brush weighs as its main texture does, unless the part has a surface. */
static SurfaceId piece_surface(const Physics *physics, const PartDef *part, const Hull *hull) {
    return part->surface != NO_SURFACE ? part->surface : texture_surface(physics, main_texture(hull));
}

static void add_brush_pieces(Physics *physics, Assembly *assembly, const PartDef *part) {
    const ModelPieces *model = pieces_of_model(physics, part->model);
    for (size_t i = 0; i < model->count; i++) {
        const Hull *hull = model->hulls[i];
        WeighedCollider piece = {.collider = {.shape = convex_of_hull(hull, 1), .volume = hull->volume},
                                 .inertia = hull->inertia};
        weigh(&piece, physics_surface(physics, piece_surface(physics, part, hull)),
              model->area * hull->volume / model->volume, part->mass_scale);
        add_piece(assembly, part, piece, hull->centre);
    }
}

/* The tensor as seen from the space in which `axes` are given. */
static Vec3 turned_column(const Axes *tensor, const Axes *axes, Vec3 unit) {
    return axes_rotate(axes, axes_rotate(tensor, axes_unrotate(axes, unit)));
}

static void add_up(Body *body, const Assembly *assembly) {
    body->mass = 0;
    body->centre = v3(0, 0, 0);
    for (size_t i = 0; i < assembly->lumps.count; i++) {
        const Lump *lump = &assembly->lumps.items[i];
        body->mass += lump->mass;
        if (lump->mass > 0)
            body->centre = v3_lerp(body->centre, lump->centre, lump->mass / body->mass);
    }
    if (body->mass == 0) {
        body->centre = assembly->colliders.count ? assembly->colliders.items[0].offset : body->centre;
        return;
    }
    Axes sum = {0};
    for (size_t i = 0; i < assembly->lumps.count; i++) {
        const Lump *lump = &assembly->lumps.items[i];
        float share = lump->mass / body->mass;
        sum.x = v3_along(sum.x, turned_column(&lump->inertia, &lump->axes, v3(1, 0, 0)), share);
        sum.y = v3_along(sum.y, turned_column(&lump->inertia, &lump->axes, v3(0, 1, 0)), share);
        sum.z = v3_along(sum.z, turned_column(&lump->inertia, &lump->axes, v3(0, 0, 1)), share);
        inertia_add_point(&sum, v3_sub(lump->centre, body->centre), share);
    }
    body->inertia = body->traits.inertia_scale > 0 ? inertia_scaled(sum, body->traits.inertia_scale) : sum;
}

/* A long needle, or a small weight on a large massless frame, would spin too freely for a tick this long. */
static void invert_inertia(Body *body) {
    Axes *inertia = &body->inertia;
    if (body->traits.never_turns)
        *inertia = inertia_scaled(quat_axes(QUAT_IDENTITY), UNTURNING_INERTIA);
    float scale =
        maxf(inertia->x.x + inertia->y.y + inertia->z.z, body->outer_radius * body->outer_radius / 2);
    Axes unit = inertia_scaled(*inertia, 1 / scale);
    for (int tries = 0;; tries++) {
        Axes cofactors = {v3_cross(unit.y, unit.z), v3_cross(unit.z, unit.x), v3_cross(unit.x, unit.y)};
        float determinant = v3_dot(unit.x, cofactors.x);
        /* The determinant over the sum of the minors is a little under the least principal moment. */
        if (determinant > LEAST_INERTIA_SHARE / 2 * (cofactors.x.x + cofactors.y.y + cofactors.z.z) ||
            tries == 8) {
            *inertia = inertia_scaled(unit, scale);
            body->inverse_inertia = inertia_scaled(cofactors, 1 / (determinant * scale));
            return;
        }
        unit.x.x += LEAST_INERTIA_SHARE;
        unit.y.y += LEAST_INERTIA_SHARE;
        unit.z.z += LEAST_INERTIA_SHARE;
    }
}

/* The thickest piece goes first: its centre is the body's anchor. */
static void set_colliders(Body *body, const Assembly *assembly) {
    size_t count = assembly->colliders.count;
    float volume = 0;
    if (body->colliders != &body->only_collider)
        free(body->colliders);
    body->collider_count = (int)count;
    body->only_collider = (Collider){0};
    body->colliders = count > 1 ? NEW_ARRAY(Collider, count) : &body->only_collider;
    body->outer_radius = body->inner_radius = 0;
    for (size_t i = 0; i < count; i++) {
        Collider collider = assembly->colliders.items[i];
        collider.offset = v3_sub(collider.offset, body->centre);
        collider.is_whole = count == 1 && collider.axes.x.x == 1 && collider.axes.y.y == 1 &&
                            v3_length_squared(collider.offset) == 0;
        volume += collider.volume;
        body->outer_radius =
            maxf(body->outer_radius, v3_length(collider.offset) + collider.shape.outer_radius);
        bool is_thickest = collider.shape.inner_radius > body->inner_radius;
        body->inner_radius = maxf(body->inner_radius, collider.shape.inner_radius);
        body->colliders[i] = is_thickest && i ? body->colliders[0] : collider;
        if (is_thickest)
            body->colliders[0] = collider;
    }
    body->lift_offset = v3_scale(assembly->lift_moment, volume > LIGHTEST ? 1 / volume : 0);
}

/* Gives a compound the box around its pieces, and room for their bounds. */
static void box_in_pieces(Body *body) {
    free(body->pieces);
    body->pieces = NULL;
    if (body->collider_count < 2 || !body->mesh_parts)
        return;
    body->pieces = NEW_ARRAY(SweptPiece, body->collider_count);
    Bounds box = BOUNDS_EMPTY;
    bool is_mixed = false;
    for (int i = 0; i < body->collider_count; i++) {
        Convex shape = body->colliders[i].shape;
        shape.centre = body->colliders[i].offset;
        shape.axes = body->colliders[i].axes;
        box = bounds_union(box, convex_bounds(&shape));
        is_mixed |= body->colliders[i].is_mixed;
    }
    body->only_collider = (Collider){.shape = convex_primitive(CONVEX_BOX, v3_scale(bounds_size(box), 0.5F)),
                                     .offset = bounds_centre(box),
                                     .axes = quat_axes(QUAT_IDENTITY),
                                     .is_mixed = is_mixed,
                                     .mesh_part = body->mesh_parts};
}

static void set_spin_shares(Body *body) {
    for (Collider *collider = body->colliders; collider < body->colliders + body->collider_count;
         collider++) {
        float radius = convex_roll_radius(&collider->shape);
        collider->spin_share = minf(
            v3_dot(collider->axes.z, axes_rotate(&body->inertia, collider->axes.z)) / (radius * radius), 1);
    }
}

static bool same_axes(const Axes *a, const Axes *b) {
    return v3_equal(a->x, b->x) && v3_equal(a->y, b->y) && v3_equal(a->z, b->z);
}

static bool same_collider(const Collider *a, const Collider *b) {
    return a->shape.kind == b->shape.kind && a->shape.hull == b->shape.hull &&
           v3_equal(a->shape.half, b->shape.half) && v3_equal(a->offset, b->offset) &&
           same_axes(&a->axes, &b->axes) && a->surface == b->surface && a->volume == b->volume &&
           owner_is_same(a->owner, b->owner);
}

/* Works the sums out on a spare body, and compares the results. */
static bool is_made_of(const Body *body, const Assembly *assembly, const PartsDef *def) {
    if (assembly->colliders.count != (size_t)body->collider_count || def->main_surface != body->surface ||
        def->parts->shape != body->shape || !mesh_parts_are_same(assembly->mesh_parts, body->mesh_parts))
        return false;
    Body next = {.traits = body->traits};
    add_up(&next, assembly);
    set_colliders(&next, assembly);
    bool moves = next.mass > 0 && !def->never_moves;
    if (moves)
        invert_inertia(&next);
    bool same = moves == (body->kind == BODY_DYNAMIC) && next.mass == body->mass &&
                v3_equal(next.centre, body->centre) && (!moves || same_axes(&next.inertia, &body->inertia));
    for (int i = 0; same && i < next.collider_count; i++)
        same = same_collider(&next.colliders[i], &body->colliders[i]);
    if (next.colliders != &next.only_collider)
        free(next.colliders);
    return same;
}

static Assembly assemble(Physics *physics, const PartsDef *def) {
    Assembly assembly = {0};
    for (const PartDef *part = def->parts; part < def->parts + def->count; part++) {
        assert(part->shape != SHAPE_BRUSH || part->model < physics->map.model_count);
        if (part->shape == SHAPE_BRUSH)
            add_brush_pieces(physics, &assembly, part);
        else if (part->shape == SHAPE_MESH)
            mesh_part_add(physics, &assembly, part);
        else
            add_piece(&assembly, part, primitive_piece(physics, part), v3(0, 0, 0));
    }
    return assembly;
}

static void assembly_free(Assembly *assembly) {
    ARRAY_FREE(assembly->colliders);
    ARRAY_FREE(assembly->lumps);
    mesh_parts_free(assembly->mesh_parts);
}

float physics_part_mass(Physics *physics, const PartDef *part) {
    Assembly assembly = assemble(physics, &(PartsDef){.parts = part, .count = 1});
    float mass = 0;
    for (size_t i = 0; i < assembly.lumps.count; i++)
        mass += assembly.lumps.items[i].mass;
    assembly_free(&assembly);
    return mass;
}

MassShares physics_part_shares(Physics *physics, const PartDef *part) {
    physics->shares.count = 0;
    if (part->shape == SHAPE_MESH) {
        mesh_part_list_shares(physics, part);
    } else {
        Assembly assembly = assemble(physics, &(PartsDef){.parts = part, .count = 1});
        for (size_t i = 0; i < assembly.lumps.count; i++) {
            const Lump *lump = &assembly.lumps.items[i];
            SurfaceId surface = piece_surface(physics, part, assembly.colliders.items[i].shape.hull);
            ARRAY_PUSH(physics->shares, (MassShare){surface, lump->mass, lump->centre});
        }
        assembly_free(&assembly);
    }
    return (MassShares){physics->shares.items, physics->shares.count};
}

static Vec3 size_of_part(const Physics *physics, const PartDef *part) {
    if (part->shape == SHAPE_MESH)
        return physics_shape_size(SHAPE_BOX, v3_scale(bounds_size(part->mesh->bounds),
                                                      physics_mesh_scale(part->mesh, part->scale)));
    return part->shape == SHAPE_BRUSH ? bounds_size(physics->map.models[part->model].bounds)
                                      : physics_shape_size(part->shape, part->size);
}

/* The body and the assembly trade their mesh parts, so that the old ones are freed with the assembly. */
static void rebuild(Physics *physics, Body *body, Assembly *assembly, const PartsDef *def) {
    Vec3 origin = body_origin(body);
    add_up(body, assembly);
    physics->collider_count += assembly->colliders.count - (size_t)body->collider_count;
    set_colliders(body, assembly);
    MeshPart *old = body->mesh_parts;
    body->mesh_parts = assembly->mesh_parts;
    assembly->mesh_parts = old;
    box_in_pieces(body);
    body->kind = body->mass > 0 && !def->never_moves ? BODY_DYNAMIC : BODY_FIXED;
    if (body->kind == BODY_DYNAMIC) {
        invert_inertia(body);
        set_spin_shares(body);
        body->wheel = wheel_of(body);
    } else {
        body->motion = (Motion){0};
        sleep_remove_awake(physics, body);
        load_forget_around(physics, body);
    }
    body->surface = def->main_surface;
    body->shape = def->parts->shape;
    body->size = size_of_part(physics, def->parts);
    body_place(physics, body, origin, body->rotation);
}

bool physics_set_parts(Physics *physics, BodyId id, const PartsDef *def) {
    Body *body = body_of(physics, id);
    assert(body_takes_parts(body) && def->count > 0 && def->main_surface < physics->surfaces.count);
    Assembly assembly = assemble(physics, def);
    bool differs = !assembly.colliders.count || !is_made_of(body, &assembly, def);
    if (differs)
        rebuild(physics, body, &assembly, def);
    assembly_free(&assembly);
    return differs;
}
