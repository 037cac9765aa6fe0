#include "engine/render/shader.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

#define DEFAULT_CLOUD_HEIGHT 512.0F
#define NUMBER_LIMIT 1e6F

typedef struct Reader {
    Arena *arena;
    DiagnosticSink diagnostics;
    Shader shader;
    Stage stages[SHADER_STAGE_LIMIT];
    Stage *stage;     /* This is the stage being read, or NULL if it is passed over. */
    int stage_number; /* The line before was in this stage. */
    bool stage_shows; /* It has named something to draw. */
    const char *diffuse;
    bool is_hidden, is_unlit, in_condition;
} Reader;

typedef struct Keyword {
    const char *word;
    int value;
} Keyword;

static Str word_at(const MaterialLine *line, size_t index) {
    return index < line->count ? line->words[index] : str_of("");
}

/* Looks a word up in a table. The table ends with a NULL word, whose value is for all others. */
static int keyword_value(const Keyword *table, Str word) {
    while (table->word && !str_is(word, table->word))
        table++;
    return table->value;
}

/* Reads the numbers from a word on, passing over brackets. Those that are missing stay as they are. */
static void read_numbers(const Reader *reader, const MaterialLine *line, size_t first, float *numbers,
                         size_t count) {
    for (size_t i = first; i < line->count && count > 0; i++) {
        Str rest = line->words[i], word;
        if (!str_split(&rest, "()", &word))
            continue;
        float number = 0;
        if (!str_to_float(word, &number))
            report_warning(reader->diagnostics, "bad-material", line->place,
                           "%.*s needs a number, not '%.*s'; 0 is used", STR_ARGS(line->words[0]),
                           STR_ARGS(word));
        *numbers++ = clampf(number, -NUMBER_LIMIT, NUMBER_LIMIT);
        count--;
    }
}

static Wave read_wave_numbers(const Reader *reader, const MaterialLine *line, size_t first, WaveShape shape) {
    float numbers[4] = {0};
    read_numbers(reader, line, first, numbers, 4);
    return (Wave){shape, numbers[0], numbers[1], numbers[2], numbers[3]};
}

static Wave read_wave(const Reader *reader, const MaterialLine *line, size_t first) {
    static const Keyword shapes[] = {{"triangle", WAVE_TRIANGLE},
                                     {"square", WAVE_SQUARE},
                                     {"sawtooth", WAVE_SAWTOOTH},
                                     {"inversesawtooth", WAVE_INVERSE_SAWTOOTH},
                                     {NULL, WAVE_SINE}};
    return read_wave_numbers(reader, line, first + 1, (WaveShape)keyword_value(shapes, word_at(line, first)));
}

static BlendFactor read_factor(Reader *reader, const MaterialLine *line, size_t index) {
    /* The screen has no alpha, which then counts as 1. */
    static const Keyword factors[] = {{"GL_ZERO", FACTOR_ZERO},
                                      {"GL_ONE", FACTOR_ONE},
                                      {"GL_SRC_COLOR", FACTOR_SRC_COLOUR},
                                      {"GL_ONE_MINUS_SRC_COLOR", FACTOR_ONE_MINUS_SRC_COLOUR},
                                      {"GL_DST_COLOR", FACTOR_DST_COLOUR},
                                      {"GL_ONE_MINUS_DST_COLOR", FACTOR_ONE_MINUS_DST_COLOUR},
                                      {"GL_SRC_ALPHA", FACTOR_SRC_ALPHA},
                                      {"GL_ONE_MINUS_SRC_ALPHA", FACTOR_ONE_MINUS_SRC_ALPHA},
                                      {"GL_DST_ALPHA", FACTOR_ONE},
                                      {"GL_ONE_MINUS_DST_ALPHA", FACTOR_ZERO},
                                      {"GL_SRC_ALPHA_SATURATE", FACTOR_ZERO},
                                      {NULL, -1}};
    int factor = keyword_value(factors, word_at(line, index));
    if (factor >= 0)
        return (BlendFactor)factor;
    report_warning(
        reader->diagnostics, "bad-material", line->place,
        "'%.*s' is not a blend factor, so GL_ONE is used; blendFunc takes add, blend, filter or two "
        "factors",
        STR_ARGS(word_at(line, index)));
    return FACTOR_ONE;
}

static Blending read_blending(Reader *reader, const MaterialLine *line) {
    Str word = word_at(line, 1);
    if (str_is(word, "add") || str_is(word, "GL_ADD"))
        return (Blending){FACTOR_ONE, FACTOR_ONE};
    if (str_is(word, "blend"))
        return BLENDING_ALPHA;
    if (str_is(word, "filter"))
        return BLENDING_MULTIPLY;
    Blending blending = {read_factor(reader, line, 1), FACTOR_ONE};
    if (line->count > 2)
        blending.destination = read_factor(reader, line, 2);
    return blending_is(blending, (Blending){FACTOR_ZERO, FACTOR_SRC_COLOUR}) ? BLENDING_MULTIPLY : blending;
}

static void read_images(Reader *reader, const MaterialLine *line, size_t first, size_t end) {
    Stage *stage = reader->stage;
    if (stage->image_count > 0) /* Further images are for a program. */
        return;
    for (size_t i = first; i < end && i < line->count; i++) {
        Str name = line->words[i];
        if (str_is(name, "$lightmap"))
            stage->lit = true;
        else if (str_is(name, "$diffuse"))
            stage->images[stage->image_count++] = NULL;
        else if (!str_starts_with(name, "$") && !str_is(name, "*white"))
            stage->images[stage->image_count++] = arena_string(reader->arena, name);
        else if (!str_starts_with(str_after(name, 1), "white"))
            continue; /* It is a normal map or the like. */
        reader->stage_shows = true;
    }
}

static void read_tcmod(Reader *reader, const MaterialLine *line) {
    static const Keyword kinds[] = {{"scroll", TCMOD_SCROLL},   {"scale", TCMOD_SCALE},
                                    {"rotate", TCMOD_ROTATE},   {"transform", TCMOD_TRANSFORM},
                                    {"stretch", TCMOD_STRETCH}, {NULL, -1}};
    Stage *stage = reader->stage;
    int kind = keyword_value(kinds, word_at(line, 1));
    if (str_is(word_at(line, 1), "turb"))
        stage->turbulence = read_wave_numbers(reader, line, 2 + str_is(word_at(line, 2), "sin"), WAVE_SINE);
    if (kind < 0 || stage->tcmod_count == STAGE_TCMOD_LIMIT)
        return;
    TcMod *tcmod = &stage->tcmods[stage->tcmod_count++];
    *tcmod = (TcMod){.kind = (TcModKind)kind};
    if (kind == TCMOD_STRETCH)
        tcmod->wave = read_wave(reader, line, 2);
    else
        read_numbers(reader, line, 2, tcmod->values, COUNT_OF(tcmod->values));
}

static Vec3 read_vector(const Reader *reader, const MaterialLine *line, size_t first) {
    float xyz[3] = {1, 1, 1};
    read_numbers(reader, line, first, xyz, 3);
    return v3(xyz[0], xyz[1], xyz[2]);
}

static void read_colour_source(Reader *reader, const MaterialLine *line) {
    Stage *stage = reader->stage;
    Str source = word_at(line, 1);
    stage->vertex_lit = str_ends_with(source, "vertex") || str_is(source, "lightingDiffuse");
    if (str_is(source, "wave"))
        stage->brightness = read_wave(reader, line, 2);
    else if (str_starts_with(source, "const"))
        stage->colour = read_vector(reader, line, 2);
}

static void read_alpha_source(Reader *reader, const MaterialLine *line) {
    Stage *stage = reader->stage;
    Str source = word_at(line, 1);
    stage->vertex_alpha = str_is(source, "vertex");
    if (str_is(source, "wave"))
        stage->opacity = read_wave(reader, line, 2);
    else if (str_starts_with(source, "const"))
        read_numbers(reader, line, 2, &stage->alpha, 1);
    else if (str_is(source, "lightingSpecular")) /* Most of a face lies outside a highlight. */
        stage->alpha = 0.1F;
}

static void read_stage_line(Reader *reader, const MaterialLine *line) {
    static const Keyword tests[] = {{"GT0", ALPHA_TEST_GT0},
                                    {"LT128", ALPHA_TEST_LT128},
                                    {"GE128", ALPHA_TEST_GE128},
                                    {NULL, ALPHA_TEST_NONE}};
    Stage *stage = reader->stage;
    Str key = line->words[0], value = word_at(line, 1);
    if (str_is(key, "map") || str_is(key, "clampMap")) {
        stage->clamped = str_is(key, "clampMap");
        read_images(reader, line, 1, 2);
    } else if (str_is(key, "animMap") || str_is(key, "clampAnimMap")) {
        stage->clamped = str_is(key, "clampAnimMap");
        read_numbers(reader, line, 1, &stage->frames_per_second, 1);
        read_images(reader, line, 2, line->count);
    } else if (str_is(key, "program")) { /* FTE's stock programs draw the diffuse map. */
        stage->lit = !str_starts_with(value, "unlit");
    } else if (str_is(key, "blendFunc")) {
        stage->blending = read_blending(reader, line);
    } else if (str_is(key, "alphaFunc")) {
        stage->test = (AlphaTest)keyword_value(tests, value);
    } else if (str_is(key, "rgbGen")) {
        read_colour_source(reader, line);
    } else if (str_is(key, "alphaGen")) {
        read_alpha_source(reader, line);
    } else if (str_is(key, "tcMod")) {
        read_tcmod(reader, line);
    } else if (str_is(key, "tcGen") || str_is(key, "texGen")) {
        stage->environment_mapped = str_is(value, "environment");
    } else if (str_is(key, "depthFunc")) {
        stage->depth_equal = str_is(value, "equal");
    } else if (str_is(key, "depthWrite")) {
        stage->writes_depth = true;
    }
}

static void read_fog(Reader *reader, const MaterialLine *line) {
    Shader *shader = &reader->shader;
    float numbers[4] = {0};
    read_numbers(reader, line, 1, numbers, 4);
    shader->fog_colour = v3(numbers[0], numbers[1], numbers[2]);
    shader->fog_depth = maxf(numbers[3], 1);
}

static void read_sky(Reader *reader, const MaterialLine *line) {
    Shader *shader = &reader->shader;
    shader->is_sky = true;
    if (line->count > 1 && !str_is(line->words[1], "-"))
        shader->sky_box = arena_string(reader->arena, line->words[1]);
    /* Otherwise it is "-", "full" or "half". */
    if (str_to_float(word_at(line, 2), &shader->cloud_height))
        shader->cloud_height = minf(shader->cloud_height, NUMBER_LIMIT);
}

static void read_deformation(Reader *reader, const MaterialLine *line) {
    Shader *shader = &reader->shader;
    Str kind = word_at(line, 1);
    if (str_is(kind, "autoSprite")) {
        shader->billboard = BILLBOARD_FACING;
    } else if (str_is(kind, "autoSprite2")) {
        shader->billboard = BILLBOARD_AXIAL;
    } else if (str_is(kind, "move")) {
        shader->move = read_vector(reader, line, 2);
        shader->move_wave = read_wave(reader, line, 5);
    } else if (str_is(kind, "wave")) {
        read_numbers(reader, line, 2, &shader->deform_wavelength, 1);
        shader->deform_wave = read_wave(reader, line, 3);
    }
}

static void read_outer_line(Reader *reader, const MaterialLine *line) {
    static const Keyword cull[] = {{"none", CULL_NONE},  {"disable", CULL_NONE},   {"twosided", CULL_NONE},
                                   {"back", CULL_FRONT}, {"backside", CULL_FRONT}, {"backsided", CULL_FRONT},
                                   {NULL, CULL_BACK}};
    Shader *shader = &reader->shader;
    Str key = line->words[0], value = word_at(line, 1);
    if (str_is(key, "surfaceparm")) {
        reader->is_hidden |= str_is(value, "nodraw");
        reader->is_unlit |= str_is(value, "nolightmap");
        shader->is_sky |= str_is(value, "sky");
    } else if (str_is(key, "diffuseMap") && value.length > 0) {
        reader->diffuse = arena_string(reader->arena, value);
    } else if (str_is(key, "cull")) {
        shader->cull = (CullMode)keyword_value(cull, value);
    } else if (str_is(key, "deformVertexes")) {
        read_deformation(reader, line);
    } else if (str_is(key, "polygonOffset")) {
        shader->is_decal = true;
    } else if (str_is(key, "skyParms")) {
        read_sky(reader, line);
    } else if (str_is(key, "fogParms")) {
        read_fog(reader, line);
    } else if (str_is(key, "if") || str_is(key, "else") || str_is(key, "endif")) {
        reader->in_condition = str_is(key, "if"); /* The other branch is the one for plain renderers. */
    }
}

static bool is_only_light(const Stage *stage) {
    return stage->lit && stage->image_count == 0;
}

/* An image and the lightmap that multiplies it, in either order, are drawn as one stage. */
static bool merge_light(Stage *first, const Stage *second) {
    if (!blending_is(first->blending, BLENDING_OPAQUE) || !blending_is(second->blending, BLENDING_MULTIPLY) ||
        first->lit == second->lit || first->vertex_lit || second->vertex_lit)
        return false;
    const Stage *light = first->lit ? first : second;
    if (!is_only_light(light) || light->brightness.shape != WAVE_NONE || second->test != ALPHA_TEST_NONE)
        return false;
    if (light == first)
        *first = *second;
    first->blending = BLENDING_OPAQUE;
    first->depth_equal = false;
    first->lit = true;
    return true;
}

static void end_stage(Reader *reader) {
    Stage *stage = reader->stage;
    reader->stage = NULL;
    if (!stage || (!reader->stage_shows && !stage->lit))
        return;
    if (!reader->stage_shows)
        stage->image_count = 1;
    if (reader->shader.stage_count != 1 || !merge_light(&reader->stages[0], stage))
        reader->shader.stage_count++;
}

static void begin_stage(Reader *reader, const MaterialLine *line) {
    if (reader->shader.stage_count == SHADER_STAGE_LIMIT) {
        report_warning(reader->diagnostics, "stage-limit", line->place,
                       "this stage is not drawn: the limit is %d in a material", SHADER_STAGE_LIMIT);
        return;
    }
    reader->stage = &reader->stages[reader->shader.stage_count];
    *reader->stage = stage_plain();
    reader->stage_shows = false;
}

static void read_line(Reader *reader, const MaterialLine *line) {
    if (line->stage != reader->stage_number) {
        end_stage(reader);
        if (line->stage > 0 && !reader->in_condition)
            begin_stage(reader, line);
        reader->stage_number = line->stage;
    }
    if (line->stage == 0)
        read_outer_line(reader, line);
    else if (reader->stage)
        read_stage_line(reader, line);
}

Stage stage_plain(void) {
    return (Stage){.blending = BLENDING_OPAQUE, .colour = {1, 1, 1}, .alpha = 1};
}

Shader shader_read(Arena *arena, const Material *material, DiagnosticSink diagnostics) {
    Reader reader = {.arena = arena, .diagnostics = diagnostics};
    for (size_t i = 0; material && i < material->count; i++)
        read_line(&reader, &material->lines[i]);
    end_stage(&reader);

    Shader shader = reader.shader;
    if (reader.is_hidden)
        return (Shader){.fog_colour = shader.fog_colour, .fog_depth = shader.fog_depth};
    if (shader.stage_count == 0 && !shader.is_sky && shader.fog_depth == 0) {
        reader.stages[shader.stage_count++] = stage_plain();
        reader.stages[0].image_count = 1;
        reader.stages[0].lit = !reader.is_unlit;
    }
    for (int i = 0; i < shader.stage_count; i++)
        for (int frame = 0; frame < reader.stages[i].image_count; frame++)
            if (!reader.stages[i].images[frame])
                reader.stages[i].images[frame] = reader.diffuse;
    if (shader.cloud_height <= 0)
        shader.cloud_height = DEFAULT_CLOUD_HEIGHT;
    shader.stages = arena_copy(arena, reader.stages, (size_t)shader.stage_count, sizeof(Stage));
    return shader;
}
