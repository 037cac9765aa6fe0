#include "engine/render/coat.h"

#include "engine/render/motion.h"

#define LIQUID_TEXELS 64.0F           /* across half a ripple */
#define SKY_REPEATS_PER_SECOND 0.0625 /* of a Quake sky's far layer */

/* An entity's own alpha overrides its liquid's. */
static float opacity(const Paint *paint, const Visual *visual) {
    return visual->alpha < 1 || visual->mode != RENDER_NORMAL ? minf(visual->alpha, 1) : paint->alpha;
}

Pass coat_pass(const Paint *paint, const Visual *visual) {
    if (paint->look.is_sky)
        return PASS_SKY;
    if (opacity(paint, visual) < 1 || visual->mode == RENDER_ADDITIVE)
        return PASS_TRANSLUCENT;
    if (paint->look.is_decal)
        return PASS_DECAL;
    if (look_is_opaque(&paint->look))
        return PASS_OPAQUE;
    return paint->look.stages[0].writes_depth ? PASS_DECAL : PASS_TRANSLUCENT;
}

static void submit(const Frame *frame, const Coat *coat, const Draw *draw) {
    gpu_prepare(frame->gpu, draw);
    glDrawElements(GL_TRIANGLES, (GLsizei)coat->index_count, GL_UNSIGNED_INT,
                   gpu_offset(coat->first_index * sizeof(uint32_t)));
}

static void set_picture(Draw *draw, const Stage *stage, const StageFrames *frames, double time) {
    if (stage->image_count == 0)
        return;
    const Texture *texture = frames->textures[frame_at(time, stage->frames_per_second, stage->image_count)];
    draw->image = texture->name;
    draw->clamped = stage->clamped;
    draw->shade |= (texture->glows ? SHADE_GLOW : 0) | (stage->mirrors ? SHADE_MIRROR : 0);
    UvTransform transform = stage_transform_at(stage, time);
    const Wave *wave = &stage->turbulence;
    draw->uniforms.uv[0] = (Vec4){transform.u, wave->amplitude};
    draw->uniforms.uv[1] = (Vec4){transform.v, wave_angle_at(wave, time)};
    if (wave->shape != WAVE_NONE)
        draw->shade |= SHADE_TURBULENCE;
}

static void set_stage(Draw *draw, const Stage *stage, const StageFrames *frames, double time) {
    set_picture(draw, stage, frames, time);
    draw->blending = stage->blending;
    draw->writes_depth = stage->writes_depth || blending_is(stage->blending, BLENDING_OPAQUE);
    draw->depth_test = stage->same_depth ? DEPTH_SAME : DEPTH_NEARER;
    draw->uniforms.colour = (Vec4){v3_scale(stage->colour, clampf(wave_at(&stage->brightness, time), 0, 1)),
                                   stage->alpha * clampf(wave_at(&stage->opacity, time), 0, 1)};
    if (stage->vertex_alpha)
        draw->shade |= SHADE_VERTEX_ALPHA;
    if (stage->test != KEEP_ALL)
        draw->shade |= SHADE_CUT_OUT;
    draw->uniforms.keep_from = stage->test == KEEP_FROM_HALF    ? 0.5F
                               : stage->test == KEEP_ABOVE_ZERO ? 0.002F
                                                                : 0;
    draw->uniforms.keep_below = stage->test == KEEP_BELOW_HALF ? 0.5F : 2;
}

static void set_light(Draw *draw, const Paints *paints, const Coat *coat, const Stage *stage) {
    const Piece *piece = coat->piece;
    RenderMode mode = piece->visual.mode;
    if ((!stage->lit && !stage->vertex_lit) || (mode != RENDER_NORMAL && mode != RENDER_SOLID))
        return;
    float scale = 1;
    if (piece->visual.is_prop) {
        draw->shade |= SHADE_DIRECTED;
        draw->uniforms.ambient = (Vec4){piece->light.ambient, 1};
        draw->uniforms.directed.xyz = piece->light.directed;
        draw->uniforms.direction.xyz = piece->light.direction;
    } else {
        bool by_vertex = stage->vertex_lit || !coat->lightmap;
        draw->shade |= by_vertex ? SHADE_VERTEX_COLOUR : SHADE_LIGHTMAP;
        draw->second = coat->lightmap;
        scale = light_scale(paints->world);
    }
    /* A colour is cut to 1 before it is blended, so light that brightens is halved and then counted twice. */
    if (blending_is(draw->blending, BLENDING_MULTIPLY)) {
        draw->blending.behind = FACTOR_COLOUR;
        scale /= 2;
    }
    draw->uniforms.colour.xyz = v3_scale(draw->uniforms.colour.xyz, scale);
}

static void set_flow(Draw *draw, const Paint *paint, const Visual *visual, double time) {
    if (paint->is_conveyor)
        draw->uniforms.uv[0].xyz.z += period_share(-time * visual->scroll / paint->texel_width);
    if (paint->is_warped) {
        draw->shade = (draw->shade & ~SHADE_TURBULENCE) | SHADE_WARP;
        draw->uniforms.uv[0].w = paint->texel_width / LIQUID_TEXELS;
        draw->uniforms.uv[1].w = 2 * PI * period_share(time / (2 * PI));
    }
}

static void set_render_mode(Draw *draw, const Visual *visual, float alpha) {
    Uniforms *uniforms = &draw->uniforms;
    if (visual->mode == RENDER_COLOR) {
        draw->image = 0;
        uniforms->colour.xyz = visual->colour;
    }
    if (alpha >= 1 && visual->mode != RENDER_ADDITIVE)
        return;
    draw->writes_depth = false;
    draw->depth_test = DEPTH_NEARER;
    if (blending_is(draw->blending, BLENDING_OPAQUE))
        draw->blending = visual->mode == RENDER_ADDITIVE ? BLENDING_ADD : BLENDING_ALPHA;
    else if (draw->blending.own == FACTOR_ONE)
        uniforms->colour.xyz = v3_scale(uniforms->colour.xyz, alpha);
    uniforms->colour.w *= alpha;
    uniforms->keep_from *= alpha;
    uniforms->keep_below *= alpha;
}

static void draw_sky(const Frame *frame, const Coat *coat, const Paint *paint, Draw draw) {
    double time = frame->scene->time;
    draw.uniforms.clearness = frame->sky_clearness;
    draw.uniforms.cloud_height = paint->look.cloud_height;
    Draw back = draw;
    if (paint->sky_layers) {
        back.shade = SHADE_SKY_LAYERS;
        back.image = paint->sky_layers->texture.name;
        back.second = paint->sky_layers->far_layer.name;
        back.uniforms.uv[0].xyz.z = period_share(time * SKY_REPEATS_PER_SECOND);
    } else if (paint->sky_box) {
        back.shade = SHADE_SKY_BOX;
        back.image = paint->sky_box->name;
        back.uniforms.colour.xyz = paint->sky_colour;
    } else {
        back.uniforms.colour.xyz = v3_splat(0);
    }
    if (!look_is_opaque(&paint->look))
        submit(frame, coat, &back);
    for (int i = 0; i < paint->look.stage_count; i++) {
        Draw clouds = draw;
        set_stage(&clouds, &paint->look.stages[i], &paint->frames[i], time);
        clouds.shade = SHADE_CLOUDS | (clouds.shade & SHADE_CUT_OUT);
        if (clouds.image)
            submit(frame, coat, &clouds);
    }
}

static Vec4 surface_tint(const Frame *frame, const Coat *coat) {
    const Snapshot *snapshot = frame->scene->snapshot;
    uint32_t surface = coat->piece->visual.surface;
    if (surface == NO_SURFACE && coat->texture < snapshot->texture_count)
        surface = snapshot->texture_surfaces[coat->texture];
    return frame_tint(frame, surface);
}

/* What all of a look's stages share: where the faces are. */
static void set_shape(Draw *draw, const Look *look, const Pose *pose, double time) {
    Vec3 drift = v3_scale(look->drift, wave_at(&look->drift_wave, time));
    set_placing(draw->uniforms.axes, &pose->axes, v3_add(pose->origin, axes_rotate(&pose->axes, drift)));
    draw->sides = look->sides;
    draw->is_decal = look->is_decal;
    if (look->billboard != BILLBOARD_NONE) {
        draw->sides = SIDES_BOTH;
        draw->shade |= look->billboard == BILLBOARD_FACING ? SHADE_FACING : SHADE_ON_AXIS;
    } else if (look->swell.shape != WAVE_NONE) {
        draw->shade |= SHADE_SWELL;
        draw->uniforms.swell =
            (Vec4){{look->swell.base, look->swell.amplitude, wave_angle_at(&look->swell, time)},
                   2 * PI / maxf(look->swell_length, 1)};
    }
}

void coat_draw(const Frame *frame, const Paints *paints, const Coat *coat) {
    const Visual *visual = &coat->piece->visual;
    double time = frame->scene->time;
    const Paint *paint = paint_at(paints, coat->texture, time, visual->alternate);
    Draw base = frame->draw;
    set_shape(&base, &paint->look, &coat->piece->pose, time);
    if (paint->look.is_sky) {
        draw_sky(frame, coat, paint, base);
        return;
    }
    base.uniforms.tint = surface_tint(frame, coat);
    bool is_tinted = base.uniforms.tint.w > 0 && paint->look.stage_count > 0 &&
                     paint->look.stages[0].blending.behind != FACTOR_ONE; /* a glow is no surface */
    for (int i = 0; i < (is_tinted ? 1 : paint->look.stage_count); i++) {
        Draw draw = base;
        draw.shade |= is_tinted ? SHADE_TINT : 0;
        set_stage(&draw, &paint->look.stages[i], &paint->frames[i], time);
        set_light(&draw, paints, coat, &paint->look.stages[i]);
        set_flow(&draw, paint, visual, time);
        set_render_mode(&draw, visual, opacity(paint, visual));
        submit(frame, coat, &draw);
    }
}
