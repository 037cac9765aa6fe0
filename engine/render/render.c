#include "engine/render/render.h"

#include "engine/render/flat.h"
#include "engine/render/fog.h"
#include "engine/render/props.h"
#include "engine/render/scenery.h"
#include "engine/render/shadows.h"
#include "engine/render/sprites.h"

struct Renderer {
    DrawImport import;
    const NameImport *names;
    Gpu gpu;
    int width, height;

    TextureCache textures; /* of props and sprites */
    Stock stock;
    Batch batch;
    Flat flat;
    Props *props;
    Sprites sprites;
    Shadows shadows;

    const World *world;
    Scenery *scenery;
    Sight sight;
    Lighting lighting;
    Vec4 fog;
};

static void draw_passes(Renderer *renderer, const Frame *frame) {
    props_draw_opaque(renderer->props, frame);
    if (renderer->world) {
        scenery_draw_opaque(renderer->scenery, frame);
        shadows_draw(&renderer->shadows, frame, &renderer->world->map);
    }
    sprites_draw(&renderer->sprites, frame, true);
    if (renderer->world)
        scenery_draw_translucent(renderer->scenery, frame);
    props_draw_translucent(renderer->props, frame);
    sprites_draw(&renderer->sprites, frame, false);
    sprites_draw_lines(frame);
}

static void draw_scene(void *context, const Scene *given) {
    static const Snapshot nothing = {0};
    Renderer *renderer = context;
    Scene scene = *given;
    if (!v3_is_finite(scene.eye) || !v3_is_finite(scene.angles))
        return;
    scene.snapshot = scene.snapshot ? scene.snapshot : &nothing;
    flat_flush(&renderer->flat);
    renderer->lighting.styles = scene.snapshot->light_styles;
    renderer->lighting.time = scene.time;
    Frame frame = {.scene = &scene,
                   .gpu = &renderer->gpu,
                   .batch = &renderer->batch,
                   .stock = &renderer->stock,
                   .sight = &renderer->sight,
                   .lighting = &renderer->lighting};
    frame_aim(&frame, renderer->width, renderer->height);
    fog_apply(&frame, renderer->world ? scenery_paints(renderer->scenery) : NULL, renderer->fog);
    /* Textures change here, before any draw call has them in use: that would mean waiting for it. */
    if (renderer->world)
        scenery_gather(renderer->scenery, &frame);
    props_gather(renderer->props, &frame, renderer->names);
    draw_passes(renderer, &frame);
}

static ImageId find_image(void *context, const char *path) {
    return sprites_image(&((Renderer *)context)->sprites, path);
}

static void draw_rectangle(void *context, float x, float y, float width, float height, Colour colour) {
    flat_rectangle(&((Renderer *)context)->flat, x, y, width, height, colour);
}

static void draw_text(void *context, float x, float y, float line_height, Colour colour, const char *utf8) {
    flat_text(&((Renderer *)context)->flat, x, y, line_height, colour, utf8);
}

static float character_width(void *context, float line_height) {
    (void)context;
    return flat_character_width(line_height);
}

Renderer *renderer_create(DiagnosticSink diagnostics) {
    Renderer *renderer = NEW(Renderer);
    if (!gpu_open(&renderer->gpu, diagnostics)) {
        free(renderer);
        return NULL;
    }
    if (!flat_open(&renderer->flat, &renderer->batch, diagnostics)) {
        gpu_close(&renderer->gpu);
        free(renderer);
        return NULL;
    }
    renderer->import =
        (DrawImport){renderer, find_image, draw_scene, draw_rectangle, draw_text, character_width};
    renderer->width = renderer->height = 1;
    renderer->textures.gpu = &renderer->gpu;
    stock_make(&renderer->stock, &renderer->gpu);
    batch_open(&renderer->batch, &renderer->gpu);
    renderer->props = props_create(&renderer->textures);
    renderer->sprites.cache = &renderer->textures;
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    renderer_set_world(renderer, NULL, (RenderProgress){0});
    shadows_free(&renderer->shadows);
    sprites_free(&renderer->sprites);
    props_destroy(renderer->props);
    flat_close(&renderer->flat);
    batch_close(&renderer->batch);
    stock_free(&renderer->stock);
    texture_cache_free(&renderer->textures);
    gpu_close(&renderer->gpu);
    free(renderer);
}

const DrawImport *renderer_draw_import(Renderer *renderer) {
    return &renderer->import;
}

void renderer_set_content(Renderer *renderer, const Content *content, const NameImport *names) {
    renderer->textures.content = content;
    renderer->names = names;
}

static void use_scenery(Renderer *renderer, const World *world, Scenery *scenery) {
    scenery_destroy(renderer->scenery);
    sight_close(&renderer->sight);
    renderer->world = world;
    renderer->scenery = scenery;
    sight_open(&renderer->sight, world);
    memset(&renderer->lighting, 0, sizeof renderer->lighting);
    renderer->lighting.world = world;
    renderer->fog = world ? fog_of_world(world) : (Vec4){0};
}

void renderer_set_world(Renderer *renderer, const World *world, RenderProgress progress) {
    use_scenery(renderer, NULL, NULL); /* so that two maps' textures are never held at once */
    if (!world)
        return;
    texture_cache_refresh(&renderer->textures);
    use_scenery(
        renderer, world,
        scenery_create(world, &renderer->gpu, renderer->textures.content, &renderer->stock, progress));
}

void renderer_reload(Renderer *renderer) {
    texture_cache_refresh(&renderer->textures);
    if (renderer->scenery)
        scenery_reload(renderer->scenery);
}

void renderer_begin_frame(Renderer *renderer, int width, int height) {
    renderer->width = width > 0 ? width : 1;
    renderer->height = height > 0 ? height : 1;
    glViewport(0, 0, renderer->width, renderer->height);
    gpu_clear(v3_splat(0));
    flat_begin(&renderer->flat, renderer->width, renderer->height);
}

void renderer_end_frame(Renderer *renderer) {
    flat_flush(&renderer->flat);
}

bool renderer_save_screenshot(Renderer *renderer, const char *path) {
    Image upside_down = image_new(renderer->width, renderer->height);
    Image image = image_new(renderer->width, renderer->height);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels);
    size_t width = (size_t)image.width, height = (size_t)image.height;
    for (size_t y = 0; y < height; y++)
        memcpy(image.pixels + y * width, upside_down.pixels + (height - 1 - y) * width,
               width * sizeof(Pixel));
    bool saved = image_save(&image, path, renderer->gpu.diagnostics);
    image_free(&upside_down);
    image_free(&image);
    return saved;
}
