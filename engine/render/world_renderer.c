#include "engine/render/world_renderer.h"

#include "engine/render/draw_pass.h"
#include "engine/render/world_mesh.h"
#include "lib/core/report.h"

/* Opaque faces go from near to far, so that the depth test spares the shading of hidden ones. They are sorted
 * only by bands of distance, so that within a band each texture is still one draw call. */
#define NEAREST_BAND 48.0F /* units */
#define BAND_GROWTH 2.0F

/* Any number of entities may show the same model, so a frame may have only this many triangles beyond the
 * map's own. */
enum { REPEATED_TRIANGLE_LIMIT = 1000000 };
enum { WORLD_INSTANCE = 0 }; /* The world is the first of each frame's instances. */

/* An entry is a visible face. */
typedef struct Entry {
    RenderQueue queue;
    float order; /* This is its band, or minus its distance if it is translucent. */
    uint32_t instance, texture;
    bool has_lightmap;
    float distance;
    uint32_t face;
} Entry;

struct WorldRenderer {
    const World *world;
    RenderMaterials materials;
    Lightmaps lightmaps;
    WorldMesh mesh;

    ARRAY(ModelInstance) instances;
    ARRAY(Entry) entries;
    ARRAY(uint32_t) indices;
    ARRAY(DrawPass) passes;
    size_t opaque_passes; /* The opaque passes come first. */
    size_t triangles;     /* The visible entities have this many. */
    bool has_warned;      /* The limit on triangles has been reported. */
};

WorldRenderer *world_renderer_create(const World *world, const Gpu *gpu, const Content *content,
                                     const BuiltinTextures *builtins, RenderProgress progress) {
    WorldRenderer *renderer = NEW(WorldRenderer);
    renderer->world = world;
    render_materials_open(&renderer->materials, world, gpu, content, builtins);
    render_materials_load(&renderer->materials, progress);
    return renderer;
}

void world_renderer_use_light(WorldRenderer *renderer, const World *lit) {
    const TextureCache *cache = &renderer->materials.cache;
    lightmaps_open(&renderer->lightmaps, lit, cache->gpu, cache->content);
    world_mesh_build(&renderer->mesh, &renderer->materials, &renderer->lightmaps);
}

static Vec3 colour_of_texture(void *materials, uint32_t texture) {
    return ((const RenderMaterials *)materials)->by_texture[texture].mean_colour;
}

static Vec3 colour_of_image(void *materials, const char *name) {
    return texture_cache_named(&((RenderMaterials *)materials)->cache, name)->mean_colour;
}

LightColours world_renderer_colours(WorldRenderer *renderer) {
    return (LightColours){&renderer->materials, colour_of_texture, colour_of_image};
}

void world_renderer_destroy(WorldRenderer *renderer) {
    if (!renderer)
        return;
    world_mesh_free(&renderer->mesh);
    lightmaps_close(&renderer->lightmaps);
    render_materials_close(&renderer->materials);
    ARRAY_FREE(renderer->instances);
    ARRAY_FREE(renderer->entries);
    ARRAY_FREE(renderer->indices);
    ARRAY_FREE(renderer->passes);
    free(renderer);
}

void world_renderer_reload(WorldRenderer *renderer) {
    render_materials_load(&renderer->materials, (RenderProgress){0});
    world_mesh_build(&renderer->mesh, &renderer->materials, &renderer->lightmaps);
}

const RenderMaterials *world_renderer_materials(const WorldRenderer *renderer) {
    return &renderer->materials;
}

static float band_of(float distance) {
    return floorf(logf(maxf(distance / NEAREST_BAND, 1)) / logf(BAND_GROWTH));
}

/* `eye` is in the instance's space. */
static void add_face(WorldRenderer *renderer, const Frame *frame, uint32_t instance, Vec3 eye,
                     uint32_t index) {
    const MeshFace *meshed = &renderer->mesh.faces[index];
    if (!meshed->is_drawn || plane_height(meshed->plane, eye) < -0.5F)
        return;
    const WorldFace *face = &renderer->world->faces[index];
    if (instance == WORLD_INSTANCE && !box_in_frustum(frame->visibility, face->bounds))
        return;
    const Visual *visual = &renderer->instances.items[instance].visual;
    Entry entry = {.queue = render_queue_of(&renderer->materials.by_texture[face->texture], visual),
                   .instance = instance,
                   .texture = face->texture,
                   .has_lightmap = renderer->lightmaps.faces[index].width > 0,
                   .distance = distance_to_bounds(eye, face->bounds),
                   .face = index};
    if (entry.queue == QUEUE_OPAQUE)
        entry.order = band_of(entry.distance);
    else if (entry.queue == QUEUE_TRANSLUCENT)
        entry.order = -v3_distance(eye, bounds_centre(face->bounds));
    ARRAY_PUSH(renderer->entries, entry);
    lightmaps_update(&renderer->lightmaps, index, frame->lighting->styles);
}

/* A wall that has not moved, and is drawn in no special way, can share the world's draw calls. */
static bool is_like_the_world(const Frame *frame, const ModelInstance *instance) {
    const Visual *visual = &instance->visual;
    return v3_length_squared(instance->pose.origin) == 0 && instance->pose.axes.x.x == 1 &&
           instance->pose.axes.y.y == 1 && instance->pose.axes.x.y == 0 && instance->pose.axes.x.z == 0 &&
           instance->pose.axes.y.z == 0 && (visual->mode == RENDER_NORMAL || visual->mode == RENDER_SOLID) &&
           visual->alpha >= 1 && visual->scroll == 0 && !visual->alternate && !visual->is_prop &&
           !frame->scene->surface_tints;
}

static bool has_room_for(WorldRenderer *renderer, const MeshModel *model) {
    const World *world = renderer->world;
    if (renderer->triangles + model->triangles <=
        world->index_count / 3 + world->face_count + REPEATED_TRIANGLE_LIMIT) {
        renderer->triangles += model->triangles;
        return true;
    }
    if (!renderer->has_warned)
        report_warning(
            renderer->materials.cache.content->diagnostics, "scenery-limit", place_in(world->map.file),
            "some brush entities are not drawn: those that share a model may add at most the limit "
            "of %d triangles to a frame",
            REPEATED_TRIANGLE_LIMIT);
    renderer->has_warned = true;
    return false;
}

static void add_visual(WorldRenderer *renderer, const Frame *frame, const Visual *visual) {
    ModelInstance instance = {.visual = *visual, .pose = frame_pose(frame, visual)};
    const MeshModel *meshed = &renderer->mesh.models[visual->model];
    Bounds bounds = bounds_placed(meshed->bounds, &instance.pose.axes, instance.pose.origin);
    if (!v3_is_finite(bounds.min) || !box_is_visible(frame->visibility, bounds) ||
        !has_room_for(renderer, meshed))
        return;
    if (visual->is_prop)
        instance.light = lighting_of(frame->lighting, visual->id, bounds_centre(bounds));
    uint32_t index = WORLD_INSTANCE;
    if (!is_like_the_world(frame, &instance)) {
        index = (uint32_t)renderer->instances.count;
        ARRAY_PUSH(renderer->instances, instance);
    }
    Vec3 eye = axes_unrotate(&instance.pose.axes, v3_sub(frame->scene->eye, instance.pose.origin));
    const WorldModel *model = &renderer->world->models[visual->model];
    for (uint32_t i = 0; i < model->face_count; i++)
        add_face(renderer, frame, index, eye, model->first_face + i);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    COMPARE_BY(queue);
    COMPARE_BY(order);
    COMPARE_BY(instance);
    COMPARE_BY(texture);
    COMPARE_BY(has_lightmap);
    COMPARE_BY(distance);
    COMPARE_BY(face);
    return 0;
}

static bool share_a_pass(const Entry *a, const Entry *b) {
    return a->instance == b->instance && a->texture == b->texture && a->has_lightmap == b->has_lightmap;
}

static void make_passes(WorldRenderer *renderer) {
    const World *world = renderer->world;
    renderer->indices.count = renderer->passes.count = renderer->opaque_passes = 0;
    for (size_t i = 0; i < renderer->entries.count; i++) {
        const Entry *entry = &renderer->entries.items[i];
        if (i == 0 || !share_a_pass(entry - 1, entry)) {
            ARRAY_PUSH(renderer->passes,
                       (DrawPass){&renderer->instances.items[entry->instance], entry->texture,
                                  entry->has_lightmap ? renderer->lightmaps.atlas : 0,
                                  renderer->indices.count, 0});
            renderer->opaque_passes += entry->queue != QUEUE_TRANSLUCENT;
        }
        const WorldFace *face = &world->faces[entry->face];
        ARRAY_RESERVE(renderer->indices, renderer->indices.count + face->index_count);
        memcpy(renderer->indices.items + renderer->indices.count, world->indices + face->first_index,
               face->index_count * sizeof(uint32_t));
        renderer->indices.count += face->index_count;
        ARRAY_LAST(renderer->passes).index_count += face->index_count;
    }
}

void world_renderer_gather(WorldRenderer *renderer, const Frame *frame) {
    const Snapshot *snapshot = frame->scene->snapshot;
    renderer->instances.count = renderer->entries.count = renderer->triangles = 0;
    ARRAY_PUSH(renderer->instances, (ModelInstance){.visual = {.surface = NO_SURFACE, .alpha = 1},
                                                    .pose.axes = quat_axes(QUAT_IDENTITY)});
    for (size_t i = 0; i < frame->visibility->faces.count; i++)
        add_face(renderer, frame, WORLD_INSTANCE, frame->scene->eye, frame->visibility->faces.items[i]);
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        const Visual *visual = &snapshot->visuals[i];
        if (visual->shape == SHAPE_BRUSH && visual->model < renderer->world->map.model_count &&
            visual->alpha > 0)
            add_visual(renderer, frame, visual);
    }
    ARRAY_SORT(renderer->entries, compare_entries);
    make_passes(renderer);
    glBindVertexArray(renderer->mesh.vertex_array);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(renderer->indices.count * sizeof(uint32_t)),
                 renderer->indices.items, GL_STREAM_DRAW);
}

static void submit_passes(const WorldRenderer *renderer, const Frame *frame, size_t first, size_t end) {
    glBindVertexArray(renderer->mesh.vertex_array);
    for (size_t i = first; i < end; i++)
        draw_pass_submit(frame, &renderer->materials, &renderer->passes.items[i]);
}

void world_renderer_draw_opaque(WorldRenderer *renderer, const Frame *frame) {
    submit_passes(renderer, frame, 0, renderer->opaque_passes);
}

void world_renderer_draw_translucent(WorldRenderer *renderer, const Frame *frame) {
    submit_passes(renderer, frame, renderer->opaque_passes, renderer->passes.count);
}
