#include "tests/light/sources.h"

#include "lib/core/random.h"

static int open_source(void **state) {
    LitSource *lit = *state = NEW(LitSource);
    lit->scratch = scratch_create();
    return 0;
}

static int close_source(void **state) {
    LitSource *lit = *state;
    light_bake_destroy(lit->bake);
    world_free(lit->world);
    scratch_destroy(lit->scratch);
    free(lit);
    return 0;
}

int lit_source_run(const char *name, struct CMUnitTest *tests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tests[i].setup_func = open_source;
        tests[i].teardown_func = close_source;
    }
    return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}

const char *source_text(Scratch *scratch, const char *family, const char *world, const char *others) {
    char *text = arena_format(&scratch->arena, "{ 'classname' 'worldspawn' '_family' '%s'\n%s\n}\n%s", family,
                              world, others);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

World *source_world(Scratch *scratch, const Content *content, const char *text) {
    ContentFile file;
    scratch_write(scratch, "maps/test.map", text);
    require(files_read_path(scratch_path(scratch, "maps/test.map"), content->diagnostics, &file), "no file");
    World *world = world_load(content, "test", &file);
    files_release(&file);
    require(world, "the source did not load");
    return world;
}

void lit_source_load(LitSource *lit, const char *family, const char *world, const char *others) {
    LightBake *earlier = lit->bake;
    if (earlier)
        light_bake_stop(earlier);
    world_free(lit->world);
    lit->content = scratch_content(lit->scratch, false);
    lit->world = source_world(lit->scratch, lit->content, source_text(lit->scratch, family, world, others));
    lit->bake = light_bake_create(&(LightBakeDef){lit->world, lit->content, .earlier = earlier});
    light_bake_destroy(earlier);
}

void lit_source_bake(LitSource *lit, const char *family, const char *world, const char *others) {
    lit_source_load(lit, family, world, others);
    require(lit->bake, "the source has no light");
    light_bake_finish(lit->bake, NULL);
}

/* Blends the four samples around a place on the chart, as the renderer does. */
static Vec3 sample(const WorldFace *face, float s, float t, int style) {
    size_t layer = 0, width = face->light_width, height = face->light_height;
    while (layer < face->style_count && face->styles[layer] != style)
        layer++;
    s = clampf(s - 0.5F, 0, (float)width - 1.001F);
    t = clampf(t - 0.5F, 0, (float)height - 1.001F);
    Vec3 sum = {0};
    for (size_t i = 0; i < 4 && layer < face->style_count; i++) {
        size_t x = (size_t)s + i % 2, y = (size_t)t + i / 2;
        const uint8_t *rgb = face->samples + 3 * ((layer * height + y) * width + x);
        sum =
            v3_along(sum, v3(rgb[0], rgb[1], rgb[2]), (1 - fabsf(s - (float)x)) * (1 - fabsf(t - (float)y)));
    }
    return sum;
}

Vec3 light_on(const LitSource *lit, uint32_t model, Vec3 point, Vec3 normal, int style) {
    const World *world = light_bake_world(lit->bake);
    for (uint32_t number = 0; number < world->models[model].face_count; number++) {
        const WorldFace *face = &world->faces[world->models[model].first_face + number];
        for (uint32_t i = face->first_index; face->samples && i < face->first_index + face->index_count;
             i += 3) {
            const WorldVertex *a = &world->vertices[world->indices[i]],
                              *b = &world->vertices[world->indices[i + 1]],
                              *c = &world->vertices[world->indices[i + 2]];
            Vec3 ab = v3_sub(b->position, a->position), ac = v3_sub(c->position, a->position);
            Vec3 ap = v3_sub(point, a->position), area = v3_cross(ab, ac), own = v3_unit(area);
            float u = v3_dot(v3_cross(ap, ac), own) / v3_length(area),
                  v = v3_dot(v3_cross(ab, ap), own) / v3_length(area);
            float w = 1 - u - v;
            if (v3_dot(own, normal) > 0.9F && fabsf(v3_dot(ap, own)) < 1 && minf(u, minf(v, w)) > -0.001F)
                return sample(face, w * a->light[0] + u * b->light[0] + v * c->light[0],
                              w * a->light[1] + u * b->light[1] + v * c->light[1], style);
        }
    }
    require(false, "no lit face is at %g %g %g", point.x, point.y, point.z);
    return v3_splat(0);
}

float floor_light(const LitSource *lit, float x, float y) {
    return light_on(lit, 0, v3(x, y, 0), v3(0, 0, 1), 0).y;
}

uint64_t light_hash(const LitSource *lit) {
    const World *world = light_bake_world(lit->bake);
    uint64_t hash = 0;
    for (const WorldFace *face = world->faces; face < world->faces + world->face_count; face++) {
        size_t size = 3 * (size_t)face->light_width * face->light_height;
        for (size_t i = 0; i < size * face->style_count; i++)
            hash = random_next(&(Random){hash + face->samples[i] + 256U * face->styles[i / size]});
    }
    return hash;
}
