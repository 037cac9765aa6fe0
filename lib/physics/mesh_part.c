#include "lib/physics/mesh_part.h"

#include "lib/physics/internal.h"

#include <string.h>

/* How one material's volume is shared among the pieces. */
typedef struct Spread {
    float displaced, of_pieces; /* cubic units */
} Spread;

float physics_mesh_scale(const Mesh *mesh, float asked) {
    Vec3 size = bounds_size(mesh->bounds);
    float longest = maxf(maxf(size.x, size.y), maxf(size.z, 1e-6F));
    Vec3 middle = v3_abs(bounds_centre(mesh->bounds));
    float most = minf(LARGEST_EXTENT / longest, WORLD_LIMIT / maxf(v3_length(middle), 1e-6F));
    return clampf(fabsf(asked), SMALLEST_EXTENT / longest, most);
}

static MeshPart *new_part(Physics *physics, const PartDef *def) {
    const Mesh *mesh = def->mesh;
    MeshPart *part = memory_new(1, sizeof *part + mesh->material_count * sizeof *part->surfaces);
    part->scale = physics_mesh_scale(mesh, def->scale);
    part->shape = mesh_shapes_find(&physics->mesh_shapes, mesh);
    part->pieces = mesh_shape_pieces(&physics->mesh_shapes, part->shape, part->scale);
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        part->surfaces[i] = def->surface != NO_SURFACE ? def->surface : def->mesh_surfaces[i];
        part->has_many_surfaces |= part->surfaces[i] != part->surfaces[0];
    }
    for (size_t i = 0; part->has_many_surfaces && i < part->pieces->count; i++)
        if (part->pieces->items[i].is_mixed)
            mesh_shape_make_tree(part->shape);
    return part;
}

static Collider collider_of(const MeshPart *part, size_t index, const PartDef *def) {
    const PieceShape *piece = &part->pieces->items[index];
    Convex shape = piece_convex(piece, part->scale / part->pieces->scale);
    Axes turn = quat_axes(def->pose.rotation);
    return (Collider){.shape = shape,
                      .surface = part->surfaces[piece->material],
                      .owner = def->owner,
                      .is_mixed = piece->is_mixed && part->has_many_surfaces,
                      .mesh_part = part,
                      .piece = (uint16_t)index,
                      .offset = v3_add(def->pose.origin, axes_rotate(&turn, shape.centre)),
                      .axes = {axes_rotate(&turn, piece->axes.x), axes_rotate(&turn, piece->axes.y),
                               axes_rotate(&turn, piece->axes.z)}};
}

/* Each material's volume goes to its own pieces. One that has none shares it among them all. */
static void spread_volume(const MeshPart *part, const Substance *substances, Collider *colliders) {
    const Mesh *mesh = part->shape->mesh;
    const PieceShapes *pieces = part->pieces;
    Spread *spreads = NEW_ARRAY(Spread, mesh->material_count), rest = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        spreads[pieces->items[i].material].of_pieces += pieces->items[i].volume;
        rest.of_pieces += pieces->items[i].volume;
    }
    for (uint32_t i = 0; i < mesh->material_count; i++)
        (spreads[i].of_pieces > 0 ? &spreads[i] : &rest)->displaced +=
            mesh_weigh_matter(&mesh->materials[i].matter, substances[i], part->scale).volume;
    for (size_t i = 0; i < pieces->count; i++) {
        const PieceShape *piece = &pieces->items[i];
        const Spread *own = &spreads[piece->material];
        colliders[i].volume = own->displaced * (piece->volume / own->of_pieces) +
                              rest.displaced * (piece->volume / rest.of_pieces);
    }
    free(spreads);
}

static void weigh_part(const Physics *physics, Assembly *assembly, const MeshPart *part, const PartDef *def) {
    const Mesh *mesh = def->mesh;
    Substance *substances = NEW_ARRAY(Substance, mesh->material_count);
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        const PhysicsSurface *surface = physics_surface(physics, part->surfaces[i]);
        substances[i] = (Substance){surface->density, surface->thickness};
    }
    MeshWeight weight = mesh_weigh(mesh, substances, part->scale);
    Axes turn = quat_axes(def->pose.rotation);
    ARRAY_PUSH(assembly->lumps,
               (Lump){lump_mass((double)weight.mass * def->mass_scale),
                      v3_add(def->pose.origin, axes_rotate(&turn, weight.centre)), turn, weight.inertia});
    Collider *colliders = assembly->colliders.items + assembly->colliders.count - part->pieces->count;
    spread_volume(part, substances, colliders);
    Vec3 true_centre = v3_add(def->pose.origin, axes_rotate(&turn, weight.volume_centre));
    for (size_t i = 0; i < part->pieces->count; i++)
        assembly->lift_moment =
            v3_along(assembly->lift_moment, v3_sub(true_centre, colliders[i].offset), colliders[i].volume);
    free(substances);
}

void mesh_part_add(Physics *physics, Assembly *assembly, const PartDef *def) {
    assert(def->mesh && (def->surface != NO_SURFACE || def->mesh_surfaces));
    MeshPart *part = new_part(physics, def);
    part->next = assembly->mesh_parts;
    assembly->mesh_parts = part;
    for (size_t i = 0; i < part->pieces->count; i++)
        ARRAY_PUSH(assembly->colliders, collider_of(part, i, def));
    weigh_part(physics, assembly, part, def);
}

void mesh_part_list_shares(Physics *physics, const PartDef *def) {
    float scale = physics_mesh_scale(def->mesh, def->scale);
    for (uint32_t i = 0; i < def->mesh->material_count; i++) {
        SurfaceId id = def->surface != NO_SURFACE ? def->surface : def->mesh_surfaces[i];
        const PhysicsSurface *surface = physics_surface(physics, id);
        MeshWeight weight = mesh_weigh_matter(&def->mesh->materials[i].matter,
                                              (Substance){surface->density, surface->thickness}, scale);
        ARRAY_PUSH(physics->shares,
                   (MassShare){id, lump_mass((double)weight.mass * def->mass_scale),
                               v3_add(def->pose.origin, quat_rotate(def->pose.rotation, weight.centre))});
    }
}

bool mesh_parts_are_same(const MeshPart *a, const MeshPart *b) {
    for (; a && b; a = a->next, b = b->next)
        if (a->shape != b->shape || a->scale != b->scale ||
            memcmp(a->surfaces, b->surfaces, a->shape->mesh->material_count * sizeof *a->surfaces) != 0)
            return false;
    return !a && !b;
}

void mesh_parts_free(MeshPart *parts) {
    while (parts) {
        MeshPart *next = parts->next;
        free(parts);
        parts = next;
    }
}

static uint32_t nearest_material(const Collider *collider, Vec3 point) {
    const MeshPart *part = collider->mesh_part;
    const PieceShape *piece = &part->pieces->items[collider->piece];
    Vec3 in_piece = axes_unrotate(&collider->shape.axes, v3_sub(point, collider->shape.centre));
    Vec3 in_mesh = v3_along(v3_scale(piece->centre, 1 / part->pieces->scale),
                            axes_rotate(&piece->axes, in_piece), 1 / part->scale);
    TriangleHit hit;
    return triangle_tree_nearest(&part->shape->tree, in_mesh, INFINITY, &hit)
               ? part->shape->mesh->drawn.triangles[hit.triangle].material
               : piece->material;
}

uint32_t collider_material(const Collider *collider, Vec3 point) {
    const MeshPart *part = collider->mesh_part;
    if (!part)
        return NO_MATERIAL;
    if (!part->pieces->items[collider->piece].is_mixed)
        return part->pieces->items[collider->piece].material;
    mesh_shape_make_tree(part->shape);
    return nearest_material(collider, point);
}

SurfaceId collider_surface_at(const Physics *physics, const Collider *collider, Vec3 point, Vec3 outward) {
    return collider->is_mixed ? collider->mesh_part->surfaces[nearest_material(collider, point)]
                              : collider_surface(physics, collider, outward);
}
