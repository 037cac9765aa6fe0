#include "engine/render/draw_pass.h"

#include "engine/render/animation.h"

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

static void set_texture(DrawState *draw, const Stage *stage, const StageFrames *frames, double time) {
    if (stage->image_count == 0)
        return;
    const Texture *texture = frames->textures[frame_at(time, stage->frames_per_second, stage->image_count)];
    draw->image = texture->name;
    draw->clamped = stage->clamped;
    draw->features |= (texture->has_fullbrights ? FEATURE_FULLBRIGHT : 0) |
                      (stage->environment_mapped ? FEATURE_ENVIRONMENT_MAP : 0);
    UvTransform transform = stage_transform_at(stage, time);
    const Wave *wave = &stage->turbulence;
    draw->uniforms.uv[0] = (Vec4){transform.u, wave->amplitude};
    draw->uniforms.uv[1] = (Vec4){transform.v, wave_angle_at(wave, time)};
    if (wave->shape != WAVE_NONE)
        draw->features |= FEATURE_TURBULENCE;
}

static void set_stage(DrawState *draw, const Stage *stage, const StageFrames *frames, double time) {
    set_texture(draw, stage, frames, time);
    draw->blending = stage->blending;
    draw->writes_depth = stage->writes_depth || blending_is(stage->blending, BLENDING_OPAQUE);
    draw->depth_test = stage->depth_equal ? DEPTH_EQUAL : DEPTH_LESS_EQUAL;
    draw->uniforms.colour = (Vec4){v3_scale(stage->colour, clampf(wave_at(&stage->brightness, time), 0, 1)),
                                   stage->alpha * clampf(wave_at(&stage->opacity, time), 0, 1)};
    if (stage->vertex_alpha)
        draw->features |= FEATURE_VERTEX_ALPHA;
    if (stage->test != ALPHA_TEST_NONE)
        draw->features |= FEATURE_ALPHA_TEST;
    draw->uniforms.keep_from = stage->test == ALPHA_TEST_GE128 ? 0.5F
                               : stage->test == ALPHA_TEST_GT0 ? 0.002F
                                                               : 0;
    draw->uniforms.keep_below = stage->test == ALPHA_TEST_LT128 ? 0.5F : 2;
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
        bool by_vertex = stage->vertex_lit || !pass->lightmap;
        draw->features |= by_vertex ? FEATURE_VERTEX_COLOUR : FEATURE_LIGHTMAP;
        draw->second = pass->lightmap;
        scale = light_scale(materials->world);
    }
    /* A colour is cut to 1 before it is blended, so light that brightens is halved and then counted twice. */
    if (blending_is(draw->blending, BLENDING_MULTIPLY)) {
        draw->blending.destination = FACTOR_SRC_COLOUR;
        scale /= 2;
    }
    draw->uniforms.colour.xyz = v3_scale(draw->uniforms.colour.xyz, scale);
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

static void set_render_mode(DrawState *draw, const Visual *visual, float alpha) {
    Uniforms *uniforms = &draw->uniforms;
    if (visual->mode == RENDER_COLOR) {
        draw->image = 0;
        uniforms->colour.xyz = visual->colour;
    }
    if (alpha >= 1 && visual->mode != RENDER_ADDITIVE)
        return;
    draw->writes_depth = false;
    draw->depth_test = DEPTH_LESS_EQUAL;
    if (blending_is(draw->blending, BLENDING_OPAQUE))
        draw->blending = visual->mode == RENDER_ADDITIVE ? BLENDING_ADD : BLENDING_ALPHA;
    else if (draw->blending.source == FACTOR_ONE)
        uniforms->colour.xyz = v3_scale(uniforms->colour.xyz, alpha);
    uniforms->colour.w *= alpha;
    uniforms->keep_from *= alpha;
    uniforms->keep_below *= alpha;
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
        set_stage(&clouds, &material->shader.stages[i], &material->frames[i], time);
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

/* Sets what all of a shader's stages share, which is where the faces are. */
static void set_shape(DrawState *draw, const Shader *shader, const Placement *pose, double time) {
    Vec3 move = v3_scale(shader->move, wave_at(&shader->move_wave, time));
    set_model_matrix(draw->uniforms.axes, &pose->axes, v3_add(pose->origin, axes_rotate(&pose->axes, move)));
    draw->cull = shader->cull;
    draw->is_decal = shader->is_decal;
    if (shader->billboard != BILLBOARD_NONE) {
        draw->cull = CULL_NONE;
        draw->features |= shader->billboard == BILLBOARD_FACING ? FEATURE_BILLBOARD : FEATURE_AXIAL_BILLBOARD;
    } else if (shader->deform_wave.shape != WAVE_NONE) {
        draw->features |= FEATURE_DEFORM_WAVE;
        draw->uniforms.deform_wave = (Vec4){{shader->deform_wave.base, shader->deform_wave.amplitude,
                                             wave_angle_at(&shader->deform_wave, time)},
                                            2 * PI / maxf(shader->deform_wavelength, 1)};
    }
}

void draw_pass_submit(const Frame *frame, const RenderMaterials *materials, const DrawPass *pass) {
    const Visual *visual = &pass->instance->visual;
    double time = frame->scene->time;
    const RenderMaterial *material = render_material_at(materials, pass->texture, time, visual->alternate);
    DrawState base = frame->draw;
    set_shape(&base, &material->shader, &pass->instance->pose, time);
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
        set_stage(&draw, &material->shader.stages[i], &material->frames[i], time);
        set_light(&draw, materials, pass, &material->shader.stages[i]);
        set_flow(&draw, material, visual, time);
        set_render_mode(&draw, visual, opacity(material, visual));
        submit(frame, pass, &draw);
    }
}
