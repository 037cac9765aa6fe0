#include "engine/render/draw_pass.h"

#include "engine/render/animation.h"
#include "engine/render/stage_state.h"

#define LIQUID_TEXELS 64.0F           /* Half a ripple is this many texels across. */
#define SKY_REPEATS_PER_SECOND 0.0625 /* A Quake sky's far layer moves this fast. */

/* An entity's own alpha overrides its liquid's. */
static float opacity(const RenderMaterial *material, const Visual *visual) {
    return visual->alpha < 1 || visual->mode != RENDER_NORMAL ? minf(visual->alpha, 1) : material->alpha;
}

RenderQueue render_queue_of(const RenderMaterial *material, const Visual *visual) {
    if (material->shader.is_sky)
        return QUEUE_SKY;
    if (opacity(material, visual) < 1 || visual->mode == RENDER_ADDITIVE)
        return QUEUE_TRANSLUCENT;
    if (material->shader.is_decal)
        return QUEUE_DECAL;
    if (shader_is_opaque(&material->shader))
        return QUEUE_OPAQUE;
    return material->shader.stages[0].writes_depth ? QUEUE_DECAL : QUEUE_TRANSLUCENT;
}

static void submit(const Frame *frame, const DrawPass *pass, const DrawState *draw) {
    gpu_prepare(frame->gpu, draw);
    glDrawElements(GL_TRIANGLES, (GLsizei)pass->index_count, GL_UNSIGNED_INT,
                   gpu_offset(pass->first_index * sizeof(uint32_t)));
}

static void set_light(DrawState *draw, const RenderMaterials *materials, const DrawPass *pass,
                      const Stage *stage) {
    const ModelInstance *instance = pass->instance;
    RenderMode mode = instance->visual.mode;
    if ((!stage->lit && !stage->vertex_lit) || (mode != RENDER_NORMAL && mode != RENDER_SOLID))
        return;
    float scale = 1;
    if (instance->visual.is_prop) {
        draw->features |= FEATURE_DIRECTIONAL_LIGHT;
        draw->uniforms.ambient = (Vec4){instance->light.ambient, 1};
        draw->uniforms.directed.xyz = instance->light.directed;
        draw->uniforms.direction.xyz = instance->light.direction;
    } else {
        /* A source has no light at its vertices. */
        bool by_vertex = (stage->vertex_lit && !materials->world->is_source) || !pass->lightmap;
        draw->features |= by_vertex ? FEATURE_VERTEX_COLOUR : FEATURE_LIGHTMAP;
        draw->second = pass->lightmap;
        scale = light_scale(materials->world);
    }
    draw_state_scale_light(draw, scale);
}

static void set_flow(DrawState *draw, const RenderMaterial *material, const Visual *visual, double time) {
    if (material->is_conveyor)
        draw->uniforms.uv[0].xyz.z += period_share(-time * visual->scroll / material->texel_width);
    if (material->is_warped) {
        draw->features = (draw->features & ~FEATURE_TURBULENCE) | FEATURE_WARP;
        draw->uniforms.uv[0].w = material->texel_width / LIQUID_TEXELS;
        draw->uniforms.uv[1].w = 2 * PI * period_share(time / (2 * PI));
    }
}

static void draw_sky(const Frame *frame, const DrawPass *pass, const RenderMaterial *material,
                     DrawState draw) {
    double time = frame->scene->time;
    draw.uniforms.transmittance = frame->sky_transmittance;
    draw.uniforms.cloud_height = material->shader.cloud_height;
    DrawState back = draw;
    if (material->sky_layers) {
        back.features = FEATURE_SKY_LAYERS;
        back.image = material->sky_layers->texture.name;
        back.second = material->sky_layers->far_layer.name;
        back.uniforms.uv[0].xyz.z = period_share(time * SKY_REPEATS_PER_SECOND);
    } else if (material->sky_box) {
        back.features = FEATURE_SKY_BOX;
        back.image = material->sky_box->name;
        back.uniforms.colour.xyz = material->sky_colour;
    } else {
        back.uniforms.colour.xyz = v3_splat(0);
    }
    if (!shader_is_opaque(&material->shader))
        submit(frame, pass, &back);
    for (int i = 0; i < material->shader.stage_count; i++) {
        DrawState clouds = draw;
        draw_state_set_stage(&clouds, &material->shader.stages[i], &material->frames[i], time);
        clouds.features = FEATURE_CLOUDS | (clouds.features & FEATURE_ALPHA_TEST);
        if (clouds.image)
            submit(frame, pass, &clouds);
    }
}

static Vec4 surface_tint(const Frame *frame, const DrawPass *pass) {
    const Snapshot *snapshot = frame->scene->snapshot;
    uint32_t surface = pass->instance->visual.surface;
    if (surface == NO_SURFACE && pass->texture < snapshot->texture_count)
        surface = snapshot->texture_surfaces[pass->texture];
    return frame_tint(frame, surface);
}

void draw_pass_submit(const Frame *frame, const RenderMaterials *materials, const DrawPass *pass) {
    const Visual *visual = &pass->instance->visual;
    double time = frame->scene->time;
    const RenderMaterial *material = render_material_at(materials, pass->texture, time, visual->alternate);
    DrawState base = frame->draw;
    const Placement *pose = &pass->instance->pose;
    set_model_matrix(base.uniforms.axes, &pose->axes, shader_moved_origin(&material->shader, pose, time));
    draw_state_set_shape(&base, &material->shader, time);
    if (material->shader.is_sky) {
        draw_sky(frame, pass, material, base);
        return;
    }
    base.uniforms.tint = surface_tint(frame, pass);
    bool is_tinted =
        base.uniforms.tint.w > 0 && material->shader.stage_count > 0 &&
        material->shader.stages[0].blending.destination != FACTOR_ONE; /* A glow is not a surface. */
    for (int i = 0; i < (is_tinted ? 1 : material->shader.stage_count); i++) {
        DrawState draw = base;
        draw.features |= is_tinted ? FEATURE_TINT : 0;
        draw_state_set_stage(&draw, &material->shader.stages[i], &material->frames[i], time);
        set_light(&draw, materials, pass, &material->shader.stages[i]);
        set_flow(&draw, material, visual, time);
        draw_state_set_render_mode(&draw, visual, opacity(material, visual));
        submit(frame, pass, &draw);
    }
}
