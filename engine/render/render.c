#include "engine/render/render.h"

#include "engine/render/draw2d.h"
#include "engine/render/fog.h"
#include "engine/render/models.h"
#include "engine/render/props.h"
#include "engine/render/shadows.h"
#include "engine/render/sprites.h"
#include "engine/render/world_renderer.h"

struct Renderer {
    DrawImport import;
    const NameImport *names;
    Gpu gpu;
    int width, height;

    TextureCache textures; /* Props and sprites use these. */
    BuiltinTextures builtins;
    Batch batch;
    Draw2d draw2d;
    Props *props;
    ModelCache model_cache;
    Models *models;
    Sprites sprites;
    Shadows shadows;

    const World *world;
    WorldRenderer *world_renderer;
    LightBake *bake; /* This is NULL but for a source that has lights. */
    Visibility visibility;
    Lighting lighting;
    Vec4 fog;
};

/* Shapes and models take turns, so that all go from far to near. */
static void draw_translucent_props(Renderer *renderer, const Frame *frame) {
    do {
        models_draw_translucent(renderer->models, frame, props_farthest_translucent(renderer->props));
        props_draw_translucent(renderer->props, frame, models_farthest_translucent(renderer->models));
    } while (models_farthest_translucent(renderer->models) != NOTHING_LEFT);
}

static void draw_in_order(Renderer *renderer, const Frame *frame) {
    props_draw_opaque(renderer->props, frame);
    models_draw_opaque(renderer->models, frame);
    if (renderer->world) {
        world_renderer_draw_opaque(renderer->world_renderer, frame);
        shadows_draw(&renderer->shadows, frame, &renderer->world->map);
    }
    sprites_draw(&renderer->sprites, frame, true);
    if (renderer->world)
        world_renderer_draw_translucent(renderer->world_renderer, frame);
    draw_translucent_props(renderer, frame);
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
    draw2d_flush(&renderer->draw2d);
    if (renderer->bake)
        light_bake_update(renderer->bake, scene.eye, angles_axes(scene.angles).x);
    renderer->lighting.styles = scene.snapshot->light_styles;
    renderer->lighting.time = scene.time;
    Frame frame = {.scene = &scene,
                   .gpu = &renderer->gpu,
                   .batch = &renderer->batch,
                   .builtins = &renderer->builtins,
                   .visibility = &renderer->visibility,
                   .lighting = &renderer->lighting};
    frame_set_camera(&frame, renderer->width, renderer->height);
    fog_apply(&frame, renderer->world ? world_renderer_materials(renderer->world_renderer) : NULL,
              renderer->fog);
    /* Textures change here, before any draw call has them in use: that would mean waiting for it. */
    if (renderer->world)
        world_renderer_gather(renderer->world_renderer, &frame);
    props_gather(renderer->props, &frame, renderer->names);
    models_gather(renderer->models, &frame);
    if (renderer->world)
        shadows_gather(&renderer->shadows, &frame, &renderer->world->map);
    draw_in_order(renderer, &frame);
}

static ImageId find_image(void *context, const char *path) {
    return sprites_image(&((Renderer *)context)->sprites, path);
}

static void draw_rectangle(void *context, float x, float y, float width, float height, Colour colour) {
    draw2d_rectangle(&((Renderer *)context)->draw2d, x, y, width, height, colour);
}

static void draw_text(void *context, float x, float y, float line_height, Colour colour, const char *utf8) {
    draw2d_text(&((Renderer *)context)->draw2d, x, y, line_height, colour, utf8);
}

static float character_width(void *context, float line_height) {
    (void)context;
    return draw2d_character_width(line_height);
}

Renderer *renderer_create(DiagnosticSink diagnostics) {
    Renderer *renderer = NEW(Renderer);
    if (!gpu_open(&renderer->gpu, diagnostics)) {
        free(renderer);
        return NULL;
    }
    if (!draw2d_open(&renderer->draw2d, &renderer->batch, diagnostics)) {
        gpu_close(&renderer->gpu);
        free(renderer);
        return NULL;
    }
    renderer->import =
        (DrawImport){renderer, find_image, draw_scene, draw_rectangle, draw_text, character_width};
    renderer->width = renderer->height = 1;
    renderer->textures.gpu = &renderer->gpu;
    builtin_textures_make(&renderer->builtins, &renderer->gpu);
    batch_open(&renderer->batch, &renderer->gpu);
    renderer->props = props_create(&renderer->textures);
    model_cache_open(&renderer->model_cache, &renderer->gpu, &renderer->builtins);
    renderer->models = models_create(&renderer->model_cache);
    renderer->shadows.models = &renderer->model_cache;
    renderer->sprites.cache = &renderer->textures;
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    renderer_set_world(renderer, NULL, (RenderProgress){0});
    sprites_free(&renderer->sprites);
    models_destroy(renderer->models);
    props_destroy(renderer->props);
    draw2d_close(&renderer->draw2d);
    batch_close(&renderer->batch);
    builtin_textures_free(&renderer->builtins);
    texture_cache_free(&renderer->textures);
    gpu_close(&renderer->gpu);
    free(renderer);
}

const DrawImport *renderer_draw_import(Renderer *renderer) {
    return &renderer->import;
}

void renderer_set_content(Renderer *renderer, const Content *content, const NameImport *names) {
    renderer->textures.content = content;
    renderer->model_cache.materials.textures.content = content;
    renderer->names = names;
}

void renderer_set_models(Renderer *renderer, ModelSource source) {
    renderer->model_cache.source = source;
}

static void use_world(Renderer *renderer, const World *world, WorldRenderer *world_renderer) {
    world_renderer_destroy(renderer->world_renderer);
    visibility_close(&renderer->visibility);
    renderer->world = world;
    renderer->world_renderer = world_renderer;
    visibility_open(&renderer->visibility, world);
    memset(&renderer->lighting, 0, sizeof renderer->lighting);
    renderer->fog = world ? fog_of_world(world) : (Vec4){0};
}

static void light_world(Renderer *renderer, const LightBake *earlier) {
    const World *world = renderer->world;
    if (world->is_source)
        renderer->bake = light_bake_create(&(LightBakeDef){
            world, renderer->textures.content, world_renderer_colours(renderer->world_renderer), earlier});
    renderer->lighting.world = renderer->bake ? light_bake_world(renderer->bake) : world;
    world_renderer_use_light(renderer->world_renderer, renderer->lighting.world);
}

void renderer_set_world(Renderer *renderer, const World *world, RenderProgress progress) {
    LightBake *earlier = renderer->bake;
    renderer->bake = NULL;
    if (earlier)
        light_bake_stop(earlier);
    use_world(renderer, NULL, NULL); /* This way, two maps' textures are never held at once. */
    shadows_free(&renderer->shadows);
    model_cache_clear(&renderer->model_cache);
    if (world) {
        texture_cache_refresh(&renderer->textures);
        use_world(renderer, world,
                  world_renderer_create(world, &renderer->gpu, renderer->textures.content,
                                        &renderer->builtins, progress));
        light_world(renderer, earlier);
    }
    light_bake_destroy(earlier);
}

float renderer_light_progress(const Renderer *renderer) {
    return renderer->bake ? light_bake_progress(renderer->bake) : 1;
}

void renderer_finish_light(Renderer *renderer, bool (*wants_out)(void)) {
    if (!renderer->bake)
        return;
    light_bake_finish(renderer->bake, wants_out);
    memset(renderer->lighting.cache, 0,
           sizeof renderer->lighting.cache); /* Nothing eases from rougher light. */
}

void renderer_reload(Renderer *renderer) {
    texture_cache_refresh(&renderer->textures);
    shadows_free(&renderer->shadows);
    model_cache_reload(&renderer->model_cache);
    if (renderer->world_renderer)
        world_renderer_reload(renderer->world_renderer);
}

void renderer_begin_frame(Renderer *renderer, int width, int height) {
    renderer->width = width > 0 ? width : 1;
    renderer->height = height > 0 ? height : 1;
    glViewport(0, 0, renderer->width, renderer->height);
    gpu_clear(v3_splat(0));
    draw2d_begin(&renderer->draw2d, renderer->width, renderer->height);
}

void renderer_end_frame(Renderer *renderer) {
    draw2d_flush(&renderer->draw2d);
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
