#include "client/effect_keys.h"

#include "lib/core/report.h"

#include <stddef.h>

#define DEFAULT_BOUNCE 0.8F

typedef enum ValueKind {
    VALUE_NUMBER,
    VALUE_RANGE,       /* LOW [HIGH] */
    VALUE_SPREAD,      /* ALL, or SIDEWAYS UP, or X Y Z */
    VALUE_BYTE_COLOUR, /* It is a colour with 255 for 1. */
    VALUE_COUNT,       /* COUNT [RANDOM [EXTRA]] */
    VALUE_ALPHA,       /* LOW [HIGH [RATE]] */
    VALUE_ROTATION,    /* It is two ranges. */
    VALUE_RANDOMVEL,   /* It is a spread, but three values are SIDEWAYS LOWEST HIGHEST. */
    VALUE_TYPE,        /* This kind and those after it take words. */
    VALUE_BLEND,
    VALUE_SPAWN_MODE,
    VALUE_TEXTURE,
    VALUE_PRESENT /* It sets a flag, whatever it says. */
} ValueKind;

typedef struct EffectKey {
    const char *name;
    ValueKind kind;
    size_t offset; /* The field is this many bytes into a LayerDraft. */
} EffectKey;

#define AT(field) offsetof(LayerDraft, field)

static const EffectKey keys[] = {
    {"type", VALUE_TYPE, 0},
    {"texture", VALUE_TEXTURE, 0},
    {"tcoords", VALUE_PRESENT, AT(uses_atlas)},
    {"atlas", VALUE_PRESENT, AT(uses_atlas)},
    {"blend", VALUE_BLEND, 0},
    {"count", VALUE_COUNT, AT(layer.count)},
    {"die", VALUE_RANGE, AT(layer.life)},
    {"diesubrand", VALUE_NUMBER, AT(life_cut)},
    {"scale", VALUE_RANGE, AT(layer.scale)},
    {"scalerand", VALUE_NUMBER, AT(scale_extra)},
    {"scaledelta", VALUE_NUMBER, AT(layer.scale_rate)},
    {"scalefactor", VALUE_NUMBER, AT(layer.scale_factor)},
    {"stretchfactor", VALUE_NUMBER, AT(layer.stretch)},
    {"alpha", VALUE_ALPHA, AT(layer.alpha)},
    {"alpharand", VALUE_NUMBER, AT(alpha_extra)},
    {"alphadelta", VALUE_NUMBER, AT(layer.alpha_rate)},
    {"alphachange", VALUE_NUMBER, AT(fade)},
    {"rgb", VALUE_BYTE_COLOUR, AT(layer.colour)},
    {"rgbrand", VALUE_BYTE_COLOUR, AT(layer.colour_spread)},
    {"rgbrandsync", VALUE_BYTE_COLOUR, AT(layer.colour_shared_spread)},
    {"rgbdelta", VALUE_BYTE_COLOUR, AT(layer.colour_rate)},
    {"rgbf", VALUE_SPREAD, AT(layer.colour)},
    {"rgbrandf", VALUE_SPREAD, AT(layer.colour_spread)},
    {"rgbdeltaf", VALUE_SPREAD, AT(layer.colour_rate)},
    {"rotation", VALUE_ROTATION, AT(layer.angle)},
    {"rotationstart", VALUE_RANGE, AT(layer.angle)},
    {"rotationspeed", VALUE_RANGE, AT(layer.spin)},
    {"spawnmode", VALUE_SPAWN_MODE, 0},
    {"spawnorg", VALUE_SPREAD, AT(layer.origin_spread)},
    {"spawnvel", VALUE_SPREAD, AT(layer.velocity_spread)},
    {"orgadd", VALUE_RANGE, AT(layer.origin_along)},
    {"veladd", VALUE_RANGE, AT(layer.velocity_along)},
    {"orgbias", VALUE_SPREAD, AT(layer.origin_bias)},
    {"velbias", VALUE_SPREAD, AT(layer.velocity_bias)},
    {"orgwrand", VALUE_SPREAD, AT(layer.origin_jitter)},
    {"velwrand", VALUE_SPREAD, AT(layer.velocity_jitter)},
    {"randomvel", VALUE_RANDOMVEL, AT(layer.velocity_jitter)},
    {"gravity", VALUE_NUMBER, AT(layer.gravity)},
    {"friction", VALUE_SPREAD, AT(layer.friction)},
    {"clipbounce", VALUE_NUMBER, AT(layer.bounce)},
    {"bounce", VALUE_NUMBER, AT(layer.bounce)},
    {"cliptype", VALUE_PRESENT, AT(clips)},
};

/* These keys of FTE do nothing here. They are not reported as slips, however much they look like one. */
static const char foreign_keys[] = "red green blue redrand greenrand bluerand reddelta greendelta bluedelta "
                                   "redrandsync rgbrandsyncf rgbdeltatime ramp sound step model clipcount "
                                   "spawntime colorrand up emit";

typedef struct Choice {
    const char *words;
    int value;
} Choice;

static const Choice types[] = {{"normal", LAYER_SPRITE},
                               {"spark linespark", LAYER_LINE},
                               {"texturedspark sparkfan trianglefan", LAYER_STREAK},
                               {"decal cdecal udecal", LAYER_DECAL},
                               {"beam vbeam", LAYER_BEAM},
                               {0}};
static const Choice blends[] = {
    {"blendalpha blend modulate blendcolour blendcolor premul_blend rtsmoke", BLEND_ALPHA},
    {"add adda addc premul_add", BLEND_ADD},
    {"invmod invmoda invmodc subtract premul_subtract", BLEND_DARKEN},
    {0}};
static const Choice spawn_modes[] = {{"box telebox lavasplash spiral tracer", SPAWN_BOX},
                                     {"ball distball", SPAWN_BALL},
                                     {"circle syncfield", SPAWN_SHELL},
                                     {"uniformcircle", SPAWN_RING},
                                     {0}};

const char *effect_key_name(size_t index) {
    return index < COUNT_OF(keys) ? keys[index].name : NULL;
}

static bool is_among(Str word, const char *list, Suggestion *suggestion) {
    for (Str rest = str_of(list), known; str_split(&rest, " ", &known);) {
        if (str_equal(word, known))
            return true;
        suggestion_offer(suggestion, known);
    }
    return false;
}

static const EffectKey *find_key(const Lexer *lexer, const Token *name) {
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (str_is(name->text, keys[i].name))
            return &keys[i];
    Suggestion suggestion = suggestion_for(name->text);
    if (is_among(name->text, foreign_keys, &suggestion))
        return NULL;
    suggestion = suggestion_for(name->text);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        suggestion_offer(&suggestion, str_of(keys[i].name));
    if (suggestion_is_close(&suggestion))
        report_warning(lexer->diagnostics, "unknown-key", lexer_place(lexer, name),
                       "unknown particle key '%.*s'%s", STR_ARGS(name->text), suggestion_hint(&suggestion));
    return NULL;
}

/* The first choice stands in for an unknown word, as in FTE. */
static int choose(const Lexer *lexer, const Token *words, const Choice *choices) {
    Suggestion suggestion = suggestion_for(words[1].text);
    for (const Choice *choice = choices; choice->words; choice++)
        if (is_among(words[1].text, choice->words, &suggestion))
            return choice->value;
    report_warning(lexer->diagnostics, "bad-value", lexer_place(lexer, &words[1]), "unknown %.*s '%.*s'%s",
                   STR_ARGS(words[0].text), STR_ARGS(words[1].text), suggestion_hint(&suggestion));
    return choices->value;
}

static void apply_word(LayerDraft *draft, Arena *arena, const EffectKey *key, const Lexer *lexer,
                       const Token *words) {
    switch (key->kind) {
    case VALUE_TYPE:
        draft->layer.type = (LayerType)choose(lexer, words, types);
        draft->has_type = true;
        break;
    case VALUE_BLEND:
        draft->layer.blend = (Blend)choose(lexer, words, blends);
        break;
    case VALUE_SPAWN_MODE:
        draft->layer.spawn_mode = (SpawnMode)choose(lexer, words, spawn_modes);
        break;
    case VALUE_TEXTURE:
        draft->layer.texture = arena_string(arena, words[1].text);
        break;
    default:
        *(bool *)((char *)draft + key->offset) = true;
    }
}

static Range range_of(const float *numbers, size_t count) {
    float other = numbers[count > 1];
    return (Range){minf(numbers[0], other), maxf(numbers[0], other)};
}

static Vec3 spread_of(const float *numbers, size_t count) {
    return count > 2 ? v3(numbers[0], numbers[1], numbers[2])
                     : v3(numbers[0], numbers[0], numbers[count - 1]);
}

/* Numbers past the count are 0. */
static void apply_numbers(LayerDraft *draft, const EffectKey *key, const float *numbers, size_t count) {
    void *field = (char *)draft + key->offset;
    switch (key->kind) {
    case VALUE_NUMBER:
        *(float *)field = numbers[0];
        break;
    case VALUE_SPREAD:
    case VALUE_BYTE_COLOUR:
        *(Vec3 *)field = v3_scale(spread_of(numbers, count), key->kind == VALUE_SPREAD ? 1 : 1 / 255.0F);
        break;
    case VALUE_COUNT:
        *(Range *)field = (Range){numbers[0] + numbers[2], numbers[0] + numbers[1] + numbers[2]};
        break;
    case VALUE_RANDOMVEL:
        *(Vec3 *)field =
            count > 2 ? v3(numbers[0], numbers[0], (numbers[2] - numbers[1]) / 2) : spread_of(numbers, count);
        draft->layer.velocity_bias = v3(0, 0, count > 2 ? (numbers[1] + numbers[2]) / 2 : 0);
        break;
    default:
        *(Range *)field = range_of(numbers, count);
        if (key->kind == VALUE_ALPHA && count > 2)
            draft->layer.alpha_rate = numbers[2];
        if (key->kind == VALUE_ROTATION)
            draft->layer.spin = range_of(numbers + 2, count > 2 ? count - 2 : 1);
    }
}

static bool read_number(const Lexer *lexer, const EffectKey *key, const Token *word, float *number) {
    report_ambiguous_comma(lexer->diagnostics, lexer_place(lexer, word), word->text);
    if (!str_to_float(word->text, number))
        report_error(lexer->diagnostics, "bad-number", lexer_place(lexer, word),
                     "%s needs a number, not '%.*s'", key->name, STR_ARGS(word->text));
    else if (fabsf(*number) > EFFECT_NUMBER_LIMIT)
        report_error(lexer->diagnostics, "limit", lexer_place(lexer, word),
                     "%s is %g, beyond the limit of %d either way", key->name, *number, EFFECT_NUMBER_LIMIT);
    else
        return true;
    return false;
}

void layer_draft_apply(LayerDraft *draft, Arena *arena, const Lexer *lexer, const Token *words,
                       size_t count) {
    const EffectKey *key = find_key(lexer, &words[0]);
    if (!key)
        return;
    if (count < 2) {
        report_error(lexer->diagnostics, "syntax", lexer_place(lexer, &words[0]),
                     "%s needs a value on the same line", key->name);
        return;
    }
    if (key->kind >= VALUE_TYPE) {
        apply_word(draft, arena, key, lexer, words);
        return;
    }
    float numbers[EFFECT_LINE_WORDS] = {0};
    for (size_t i = 1; i < count; i++)
        if (!read_number(lexer, key, &words[i], &numbers[i - 1]))
            return;
    apply_numbers(draft, key, numbers, count - 1);
}

LayerDraft layer_draft_begin(void) {
    return (LayerDraft){
        .layer = {.alpha = {1, 1}, .alpha_rate = NAN, .angle = {-180, 180}, .stretch = 0.05F, .bounce = NAN},
        .fade = 1};
}

static void limit_range(Range *range, int limit, const char *key, DiagnosticSink diagnostics, Place place) {
    if (maxf(range->low, range->high) > (float)limit)
        report_warning(diagnostics, "limit", place, "this effect's %s is cut to the limit of %d", key, limit);
    *range = (Range){clampf(range->low, 0, (float)limit), clampf(range->high, 0, (float)limit)};
}

EffectLayer layer_draft_finish(const LayerDraft *draft, DiagnosticSink diagnostics, Place place) {
    EffectLayer layer = draft->layer;
    layer.scale.high += draft->scale_extra;
    layer.alpha.high += draft->alpha_extra;
    layer.life.low -= maxf(draft->life_cut, 0);
    limit_range(&layer.count, LAYER_PARTICLE_LIMIT, "count", diagnostics, place);
    limit_range(&layer.life, PARTICLE_SECONDS_LIMIT, "die", diagnostics, place);
    if (isnan(layer.alpha_rate))
        layer.alpha_rate = -draft->fade * layer.alpha.low / maxf(layer.life.high, TICK_SECONDS);
    if (layer.scale_factor > 1) {
        layer.scale = (Range){layer.scale.low * layer.scale_factor, layer.scale.high * layer.scale_factor};
        layer.scale_factor = 1;
    }
    if (draft->clips && isnan(layer.bounce))
        layer.bounce = DEFAULT_BOUNCE;
    if (!draft->has_type && !layer.texture)
        layer.type = layer.scale.high > 0 ? LAYER_STREAK : LAYER_LINE;
    if (draft->uses_atlas)
        layer.texture = NULL; /* A sprite shows a whole image, and a whole atlas would be a grid of blots. */
    return layer;
}
