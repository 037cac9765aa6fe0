#include "engine/render/scenery.h"

#include "engine/render/coat.h"
#include "engine/render/world_mesh.h"
#include "lib/core/report.h"

/* Opaque faces go from near to far, so that the depth test spares the shading of hidden ones; but only by
 * bands of distance, so that within a band each texture is still one draw call. */
#define NEAREST_BAND 48.0F /* units */
#define BAND_GROWTH 2.0F

/* Triangles in one frame, beyond the map's own count: any number of entities may show the same model. */
enum { REPEATED_TRIANGLE_LIMIT = 1000000 };

/* A face in sight. */
typedef struct Entry {
    Pass pass;
    float order; /* its band, or minus its distance if it is translucent */
    uint32_t piece, texture;
    bool has_lightmap;
    float distance;
    uint32_t face;
} Entry;

struct Scenery {
    const World *world;
    Paints paints;
    Lightmaps lightmaps;
    WorldMesh mesh;

    ARRAY(Piece) pieces;
    ARRAY(Entry) entries;
    ARRAY(uint32_t) indices;
    ARRAY(Coat) coats;
    size_t opaque_coats; /* they come first */
    size_t triangles;    /* of the entities in sight */
    bool has_warned;     /* of their limit */
};

Scenery *scenery_create(const World *world, const Gpu *gpu, const Content *content, const Stock *stock,
                        RenderProgress progress) {
    Scenery *scenery = NEW(Scenery);
    scenery->world = world;
    paints_open(&scenery->paints, world, gpu, content, stock);
    paints_load(&scenery->paints, progress);
    lightmaps_open(&scenery->lightmaps, world, gpu, content);
    world_mesh_build(&scenery->mesh, &scenery->paints, &scenery->lightmaps);
    return scenery;
}

void scenery_destroy(Scenery *scenery) {
    if (!scenery)
        return;
    world_mesh_free(&scenery->mesh);
    lightmaps_close(&scenery->lightmaps);
    paints_close(&scenery->paints);
    ARRAY_FREE(scenery->pieces);
    ARRAY_FREE(scenery->entries);
    ARRAY_FREE(scenery->indices);
    ARRAY_FREE(scenery->coats);
    free(scenery);
}

void scenery_reload(Scenery *scenery) {
    paints_load(&scenery->paints, (RenderProgress){0});
    world_mesh_build(&scenery->mesh, &scenery->paints, &scenery->lightmaps);
}

const Paints *scenery_paints(const Scenery *scenery) {
    return &scenery->paints;
}

static float band_of(float distance) {
    return floorf(logf(maxf(distance / NEAREST_BAND, 1)) / logf(BAND_GROWTH));
}

/* `eye` is in the piece's space. */
static void add_face(Scenery *scenery, const Frame *frame, uint32_t piece, Vec3 eye, uint32_t index) {
    const MeshFace *meshed = &scenery->mesh.faces[index];
    if (!meshed->is_drawn || plane_height(meshed->plane, eye) < -0.5F)
        return;
    const WorldFace *face = &scenery->world->faces[index];
    if (piece == 0 && !sight_in_view(frame->sight, face->bounds))
        return;
    const Visual *visual = &scenery->pieces.items[piece].visual;
    Entry entry = {.pass = coat_pass(&scenery->paints.paints[face->texture], visual),
                   .piece = piece,
                   .texture = face->texture,
                   .has_lightmap = scenery->lightmaps.faces[index].width > 0,
                   .distance = distance_to_bounds(eye, face->bounds),
                   .face = index};
    if (entry.pass == PASS_OPAQUE)
        entry.order = band_of(entry.distance);
    else if (entry.pass == PASS_TRANSLUCENT)
        entry.order = -v3_distance(eye, bounds_centre(face->bounds));
    ARRAY_PUSH(scenery->entries, entry);
    if (frame->lighting->styles)
        lightmaps_update(&scenery->lightmaps, index, frame->lighting->styles);
}

/* A wall that has not moved and has no look of its own can share the world's draw calls. */
static bool is_like_the_world(const Frame *frame, const Piece *piece) {
    const Visual *visual = &piece->visual;
    return v3_length_squared(piece->pose.origin) == 0 && piece->pose.axes.x.x == 1 &&
           piece->pose.axes.y.y == 1 && piece->pose.axes.x.y == 0 && piece->pose.axes.x.z == 0 &&
           piece->pose.axes.y.z == 0 && (visual->mode == RENDER_NORMAL || visual->mode == RENDER_SOLID) &&
           visual->alpha >= 1 && visual->scroll == 0 && !visual->alternate && !visual->is_prop &&
           !frame->scene->surface_tints;
}

static bool has_room_for(Scenery *scenery, const MeshModel *model) {
    const World *world = scenery->world;
    if (scenery->triangles + model->triangles <=
        world->index_count / 3 + world->face_count + REPEATED_TRIANGLE_LIMIT) {
        scenery->triangles += model->triangles;
        return true;
    }
    if (!scenery->has_warned)
        report_warning(
            scenery->paints.cache.content->diagnostics, "scenery-limit", place_in(world->map.file),
            "some brush entities are not drawn: those that share a model may add at most the limit "
            "of %d triangles to a frame",
            REPEATED_TRIANGLE_LIMIT);
    scenery->has_warned = true;
    return false;
}

static void add_visual(Scenery *scenery, const Frame *frame, const Visual *visual) {
    Piece piece = {.visual = *visual, .pose = frame_pose(frame, visual)};
    const MeshModel *meshed = &scenery->mesh.models[visual->model];
    Bounds bounds = bounds_placed(meshed->bounds, &piece.pose.axes, piece.pose.origin);
    if (!v3_is_finite(bounds.min) || !sight_sees(frame->sight, bounds) || !has_room_for(scenery, meshed))
        return;
    if (visual->is_prop)
        piece.light = lighting_of(frame->lighting, visual->id, bounds_centre(bounds));
    uint32_t index = 0;
    if (!is_like_the_world(frame, &piece)) {
        index = (uint32_t)scenery->pieces.count;
        ARRAY_PUSH(scenery->pieces, piece);
    }
    Vec3 eye = axes_unrotate(&piece.pose.axes, v3_sub(frame->scene->eye, piece.pose.origin));
    const WorldModel *model = &scenery->world->models[visual->model];
    for (uint32_t i = 0; i < model->face_count; i++)
        add_face(scenery, frame, index, eye, model->first_face + i);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    COMPARE_BY(pass);
    COMPARE_BY(order);
    COMPARE_BY(piece);
    COMPARE_BY(texture);
    COMPARE_BY(has_lightmap);
    COMPARE_BY(distance);
    COMPARE_BY(face);
    return 0;
}

static bool share_a_coat(const Entry *a, const Entry *b) {
    return a->piece == b->piece && a->texture == b->texture && a->has_lightmap == b->has_lightmap;
}

static void make_coats(Scenery *scenery) {
    const World *world = scenery->world;
    scenery->indices.count = scenery->coats.count = scenery->opaque_coats = 0;
    for (size_t i = 0; i < scenery->entries.count; i++) {
        const Entry *entry = &scenery->entries.items[i];
        if (i == 0 || !share_a_coat(entry - 1, entry)) {
            ARRAY_PUSH(scenery->coats,
                       (Coat){&scenery->pieces.items[entry->piece], entry->texture,
                              entry->has_lightmap ? scenery->lightmaps.atlas : 0, scenery->indices.count, 0});
            scenery->opaque_coats += entry->pass != PASS_TRANSLUCENT;
        }
        const WorldFace *face = &world->faces[entry->face];
        ARRAY_RESERVE(scenery->indices, scenery->indices.count + face->index_count);
        memcpy(scenery->indices.items + scenery->indices.count, world->indices + face->first_index,
               face->index_count * sizeof(uint32_t));
        scenery->indices.count += face->index_count;
        ARRAY_LAST(scenery->coats).index_count += face->index_count;
    }
}

void scenery_gather(Scenery *scenery, const Frame *frame) {
    const Snapshot *snapshot = frame->scene->snapshot;
    scenery->pieces.count = scenery->entries.count = scenery->triangles = 0;
    ARRAY_PUSH(scenery->pieces,
               (Piece){.visual = {.surface = NO_SURFACE, .alpha = 1}, .pose.axes = quat_axes(QUAT_IDENTITY)});
    for (size_t i = 0; i < frame->sight->faces.count; i++)
        add_face(scenery, frame, 0, frame->scene->eye, frame->sight->faces.items[i]);
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        const Visual *visual = &snapshot->visuals[i];
        if (visual->shape == SHAPE_BRUSH && visual->model < scenery->world->map.model_count &&
            visual->alpha > 0)
            add_visual(scenery, frame, visual);
    }
    ARRAY_SORT(scenery->entries, compare_entries);
    make_coats(scenery);
    glBindVertexArray(scenery->mesh.vertex_array);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(scenery->indices.count * sizeof(uint32_t)),
                 scenery->indices.items, GL_STREAM_DRAW);
}

static void draw_coats(const Scenery *scenery, const Frame *frame, size_t first, size_t end) {
    glBindVertexArray(scenery->mesh.vertex_array);
    for (size_t i = first; i < end; i++)
        coat_draw(frame, &scenery->paints, &scenery->coats.items[i]);
}

void scenery_draw_opaque(Scenery *scenery, const Frame *frame) {
    draw_coats(scenery, frame, 0, scenery->opaque_coats);
}

void scenery_draw_translucent(Scenery *scenery, const Frame *frame) {
    draw_coats(scenery, frame, scenery->opaque_coats, scenery->coats.count);
}
