#include "lib/sound_defs/sound_values.h"

#include "lib/sound_defs/sound_numbers.h"

#define UNITS_PER_METRE (1 / 0.0254F)
#define QUAKE4_LOUDEST 10.0F /* dB */

static SoundRange limited(SoundRange range, float least, float most, const SoundValue *value,
                          DiagnosticSink diagnostics) {
    SoundRange kept = {clampf(range.low, least, most), clampf(range.high, least, most)};
    if (kept.low != range.low || kept.high != range.high) {
        bool is_high = kept.high < range.high;
        report_warning(diagnostics, "out-of-range", value->place, "%.*s %.*s comes to %g, %s the limit of %g",
                       STR_ARGS(value->name), STR_ARGS(value->text), is_high ? range.high : range.low,
                       is_high ? "above" : "below", is_high ? most : least);
    }
    return kept;
}

static SoundRange scaled(SoundRange range, float factor) {
    return (SoundRange){range.low * factor, range.high * factor};
}

static float reach_of_sound_level(float decibels) {
    return decibels == 0 ? INFINITY : decibels <= 50 ? 250 : 1000 * (decibels - 50) / 20;
}

static SoundRange gain_of_decibels(SoundRange range) {
    return (SoundRange){exp2f(range.low / 6), exp2f(range.high / 6)};
}

static void apply_volume(SoundDef *def, const SoundValue *value, SoundRange range,
                         DiagnosticSink diagnostics) {
    bool in_decibels = (def->dialect == DIALECT_DOOM3 || def->dialect == DIALECT_QUAKE4) &&
                       !sound_number_is_named(value->key, value->text);
    if (value->key == VALUE_VOLUME_DB)
        range = gain_of_decibels(limited(range, -INFINITY, QUAKE4_LOUDEST, value, diagnostics));
    else if (in_decibels)
        range = gain_of_decibels(range);
    def->volume = limited(range, 0, SOUND_VOLUME_LIMIT, value, diagnostics);
}

/* Quake 4's is a gain. Doom 3's is in dB, and 0 means that the lead-in has no volume of its own. */
static void apply_leadin_volume(SoundDef *def, const SoundValue *value, SoundRange range,
                                DiagnosticSink diagnostics) {
    if (def->dialect != DIALECT_QUAKE4 && range.low != 0)
        range = gain_of_decibels(range);
    def->leadin_volume = limited(range, 0, SOUND_VOLUME_LIMIT, value, diagnostics).high;
}

static bool is_percent(const SoundDef *def, const SoundValue *value, SoundRange range) {
    if (value->key != VALUE_PITCH)
        return false;
    if (def->dialect != DIALECT_SOURCE)
        return sound_number_is_named(VALUE_PITCH, value->text) ||
               (range.low > SOUND_PITCH_LIMIT && memchr(value->text.text, ',', value->text.length) &&
                (range.low < range.high || range.low == floorf(range.low)));
    /* Nuclide takes `wave` in its own files too, and a pitch beside it is still a multiplier. */
    return range.high >= 100 / SOUND_PITCH_LIMIT || !str_ends_with(str_of(def->place.file), ".sndshd");
}

static void apply_pitch(SoundDef *def, const SoundValue *value, SoundRange range,
                        DiagnosticSink diagnostics) {
    if (def->dialect == DIALECT_NUCLIDE && range.high < 0) /* Nuclide drops the sign. */
        range = (SoundRange){-range.high, -range.low};
    if (is_percent(def, value, range))
        range = (SoundRange){range.low / 100, range.high / 100};
    range = limited(range, 1 / SOUND_PITCH_LIMIT, SOUND_PITCH_LIMIT, value, diagnostics);
    def->pitch.low = value->key == VALUE_PITCH_MAX ? def->pitch.low : range.low;
    def->pitch.high = value->key == VALUE_PITCH_MIN ? def->pitch.high : range.high;
}

/* Of a range, the end that carries furthest counts. */
static void apply_distance(SoundDef *def, const SoundValue *value, SoundRange range,
                           DiagnosticSink diagnostics) {
    SoundValueKey key = value->key;
    bool in_metres =
        def->dialect != DIALECT_QUAKE4 && (key == VALUE_MIN_DISTANCE || key == VALUE_MAX_DISTANCE);
    bool is_unlimited = key == VALUE_DIST_MAX && range.high == 0;
    range = limited(scaled(range, in_metres ? UNITS_PER_METRE : 1), 0, 1e9F, value, diagnostics);
    if (key == VALUE_DIST_MIN || key == VALUE_MIN_DISTANCE)
        def->distance.low = range.high;
    else if (key == VALUE_ATTENUATION)
        def->distance.high = range.low > 0 ? 1000 / range.low : INFINITY;
    else if (key == VALUE_SOUND_LEVEL)
        def->distance.high = reach_of_sound_level(range.high);
    else
        def->distance.high = is_unlimited ? INFINITY : range.high;
}

static void apply(SoundDef *def, const SoundValue *value, DiagnosticSink diagnostics) {
    SoundRange range;
    if (!sound_number_read(value, def->dialect, &range, diagnostics))
        return;
    switch (value->key) {
    case VALUE_VOLUME:
    case VALUE_VOLUME_DB:
        apply_volume(def, value, range, diagnostics);
        break;
    case VALUE_LEADIN_VOLUME:
        apply_leadin_volume(def, value, range, diagnostics);
        break;
    case VALUE_DELAY:
        def->delay = limited(range, 0, SOUND_TIME_LIMIT * 1000, value, diagnostics).high / 1000;
        break;
    case VALUE_OFFSET:
        def->offset = limited(range, 0, SOUND_TIME_LIMIT, value, diagnostics).high;
        break;
    case VALUE_PITCH:
    case VALUE_PITCH_MIN:
    case VALUE_PITCH_MAX:
    case VALUE_FREQUENCY_SHIFT:
        apply_pitch(def, value, range, diagnostics);
        break;
    default:
        apply_distance(def, value, range, diagnostics);
    }
}

void sound_values_apply(SoundDef *def, const SoundValue *values, size_t count, DiagnosticSink diagnostics) {
    static const SoundRange default_distances[] = {[DIALECT_NUCLIDE] = {0, 1000},
                                                   [DIALECT_SOURCE] = {0, 1250},
                                                   [DIALECT_DOOM3] = {UNITS_PER_METRE, 10 * UNITS_PER_METRE},
                                                   [DIALECT_QUAKE4] = {40, 400}};
    def->volume = def->pitch = (SoundRange){1, 1};
    def->distance = default_distances[def->dialect];
    for (size_t i = 0; i < count; i++)
        apply(def, &values[i], diagnostics);
    def->pitch = (SoundRange){minf(def->pitch.low, def->pitch.high), maxf(def->pitch.low, def->pitch.high)};
    def->distance.high = maxf(def->distance.low, def->distance.high);
}
