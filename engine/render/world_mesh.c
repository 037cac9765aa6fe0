#include "engine/render/world_mesh.h"

#include "engine/render/lighting.h"

#define FLATNESS 0.1F /* A flat face's vertex may be this many units off its plane. */

static Plane face_plane(const World *world, const WorldFace *face) {
    const uint32_t *indices = world->indices + face->first_index;
    Vec3 area = {0};
    float total = 0;
    for (uint32_t i = 0; i + 2 < face->index_count; i += 3) {
        Vec3 corner = world->vertices[indices[i]].position;
        Vec3 part = v3_cross(v3_sub(world->vertices[indices[i + 1]].position, corner),
                             v3_sub(world->vertices[indices[i + 2]].position, corner));
        area = v3_add(area, part);
        total += v3_length(part);
    }
    if (!(v3_length(area) > 0.99F * total)) /* Some triangles face another way. */
        return (Plane){0};
    Plane plane = {v3_unit(area), 0};
    plane.distance = v3_dot(plane.normal, world->vertices[indices[0]].position);
    for (uint32_t i = 0; i < face->vertex_count; i++)
        if (fabsf(plane_height(plane, world->vertices[face->first_vertex + i].position)) > FLATNESS)
            return (Plane){0};
    return plane;
}

/* Returns the light of a vertex, in the lightmaps' units, for faces and stages that have no lightmap. */
static Vec3 vertex_light(const World *world, const WorldFace *face, const WorldVertex *vertex) {
    Vec3 neutral = v3_splat(1 / light_scale(world));
    if (world->is_source && !world->is_lit)
        return v3_scale(neutral, light_by_facing(world, vertex->normal));
    if (!world->is_lit || world->is_source)
        return neutral;
    if (world->map.family == MAP_QUAKE3)
        return light_doubled(
            v3_scale(v3(vertex->colour[0], vertex->colour[1], vertex->colour[2]), 1.0F / 255));
    bool is_in_the_dark = !face->samples && !(world->map.textures[face->texture].contents & MASK_LIQUID);
    return is_in_the_dark ? v3_splat(0) : neutral;
}

/* Returns the other corner of a quad that is nearest to its first. */
static int nearest_corner(const WorldVertex *quad) {
    int nearest = 1;
    for (int i = 2; i < 4; i++)
        if (v3_distance(quad[0].position, quad[i].position) <
            v3_distance(quad[0].position, quad[nearest].position))
            nearest = i;
    return nearest;
}

/* The GPU spreads a billboard from its middle, and each normal holds how far across and up. It shows the
 * whole image, however the map aligned it. */
static void make_billboard(WorldVertex *quad) {
    Vec3 middle = v3_lerp(v3_lerp(quad[0].position, quad[1].position, 0.5F),
                          v3_lerp(quad[2].position, quad[3].position, 0.5F), 0.5F);
    float half = v3_distance(quad[0].position, middle) * sqrtf(0.5F);
    Vec3 right = v3_sub(quad[nearest_corner(quad)].position, quad[0].position);
    Vec3 down = v3_reject(v3_sub(middle, quad[0].position), v3_unit(right));
    for (int i = 0; i < 4; i++) {
        Vec3 offset = v3_sub(quad[i].position, middle);
        float u = quad[i].texture[0] = v3_dot(offset, right) > 0,
              v = quad[i].texture[1] = v3_dot(offset, down) > 0;
        quad[i].position = middle;
        quad[i].normal = v3((2 * u - 1) * half, (1 - 2 * v) * half, 0);
    }
}

/* An axial billboard is spread from its long axis. Each normal lies along that, and is as long as the
 * spread. */
static void make_axial_billboard(WorldVertex *quad) {
    int partner = nearest_corner(quad);
    Vec3 side = v3_scale(v3_sub(quad[partner].position, quad[0].position), 0.5F);
    Vec3 end = v3_add(quad[0].position, side);
    Vec3 axis = v3_unit(v3_reject(v3_sub(quad[partner == 1 ? 2 : 1].position, end), v3_unit(side)));
    for (int i = 0; i < 4; i++) {
        float sign = v3_dot(v3_sub(quad[i].position, end), side) > 0 ? 1 : -1;
        quad[i].position = v3_along(quad[i].position, side, -sign);
        quad[i].normal = v3_scale(axis, sign * v3_length(side));
    }
}

static void fill_vertices(WorldVertex *vertices, const RenderMaterials *materials, const Lightmaps *lightmaps,
                          uint32_t index) {
    const World *world = lightmaps->world;
    const WorldFace *face = &world->faces[index];
    WorldVertex *own = vertices + face->first_vertex;
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        Pixel light = pixel_of(vertex_light(world, face, &own[i]), 1);
        memcpy(own[i].colour, &light, 3);
        if (lightmaps->faces[index].width)
            lightmaps_place(lightmaps, index, own[i].light);
    }
    Billboard billboard = materials->by_texture[face->texture].shader.billboard;
    for (uint32_t i = 0; billboard != BILLBOARD_NONE && i + 4 <= face->vertex_count; i += 4)
        (billboard == BILLBOARD_FACING ? make_billboard : make_axial_billboard)(own + i);
}

/* GoldSrc shows only the top of a brush entity's water. */
static bool is_side_of_water(const RenderMaterials *materials, uint32_t model, const WorldFace *face) {
    const Map *map = &materials->world->map;
    return model > 0 && map->family == MAP_GOLDSRC && materials->by_texture[face->texture].is_warped &&
           face->bounds.min.z <= map->models[model].bounds.min.z + 1.5F &&
           face->bounds.min.z < map->models[model].bounds.max.z - 1.5F;
}

static void describe_faces(WorldMesh *mesh, const RenderMaterials *materials) {
    const World *world = materials->world;
    mesh->faces = NEW_ARRAY(MeshFace, world->face_count);
    for (size_t i = 0; i < world->face_count; i++) {
        const WorldFace *face = &world->faces[i];
        const RenderMaterial *material = &materials->by_texture[face->texture];
        mesh->faces[i].is_drawn = face->index_count >= 3 && render_material_is_drawn(material);
        if (mesh->faces[i].is_drawn && material->shader.cull == CULL_BACK &&
            shader_is_rigid(&material->shader))
            mesh->faces[i].plane = face_plane(world, face);
    }
    mesh->models = NEW_ARRAY(MeshModel, world->map.model_count);
    for (uint32_t model = 0; model < world->map.model_count; model++) {
        MeshModel *meshed = &mesh->models[model];
        meshed->bounds = world->map.models[model].bounds;
        for (uint32_t i = 0; i < world->models[model].face_count; i++) {
            uint32_t face = world->models[model].first_face + i;
            meshed->bounds = bounds_union(meshed->bounds, world->faces[face].bounds);
            meshed->triangles += world->faces[face].index_count < 3 ? 1 : world->faces[face].index_count / 3;
            mesh->faces[face].is_drawn &= !is_side_of_water(materials, model, &world->faces[face]);
        }
    }
}

void world_mesh_build(WorldMesh *mesh, const RenderMaterials *materials, const Lightmaps *lightmaps) {
    const World *world = lightmaps->world;
    world_mesh_free(mesh);
    describe_faces(mesh, materials);
    WorldVertex *vertices = NEW_ARRAY(WorldVertex, world->vertex_count);
    for (size_t i = 0; i < world->vertex_count; i++)
        vertices[i] = world->vertices[i];
    for (uint32_t i = 0; i < world->face_count; i++)
        fill_vertices(vertices, materials, lightmaps, i);

    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(1, &mesh->vertices);
    glGenBuffers(1, &mesh->indices);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(world->vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    free(vertices);
    gpu_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(WorldVertex), offsetof(WorldVertex, position));
    gpu_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, sizeof(WorldVertex), offsetof(WorldVertex, normal));
    _Static_assert(offsetof(WorldVertex, light) == offsetof(WorldVertex, texture) + 2 * sizeof(float),
                   "the two pairs of coordinates are one attribute");
    gpu_attribute(ATTRIBUTE_COORDINATES, 4, GL_FLOAT, sizeof(WorldVertex), offsetof(WorldVertex, texture));
    gpu_attribute(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(WorldVertex), offsetof(WorldVertex, colour));
}

void world_mesh_free(WorldMesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(2, (GLuint[]){mesh->vertices, mesh->indices});
    free(mesh->faces);
    free(mesh->models);
    *mesh = (WorldMesh){0};
}
