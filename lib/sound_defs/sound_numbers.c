#include "lib/sound_defs/sound_numbers.h"

#include "lib/core/memory.h"
#include "lib/formats/keyvalues.h"

typedef struct Constant {
    const char *name;
    SoundValueKey key;
    float value; /* It is in the key's own units. */
} Constant;

static const Constant constants[] = {
    {"VOL_NORM", VALUE_VOLUME, 1},
    {"PITCH_NORM", VALUE_PITCH, 100},
    {"PITCH_LOW", VALUE_PITCH, 95},
    {"PITCH_HIGH", VALUE_PITCH, 120},
    {"SNDLVL_NONE", VALUE_SOUND_LEVEL, 0},
    {"SNDLVL_IDLE", VALUE_SOUND_LEVEL, 60},
    {"SNDLVL_STATIC", VALUE_SOUND_LEVEL, 66},
    {"SNDLVL_NORM", VALUE_SOUND_LEVEL, 75},
    {"SNDLVL_TALKING", VALUE_SOUND_LEVEL, 80},
    {"SNDLVL_GUNFIRE", VALUE_SOUND_LEVEL, 140},
    {"none", VALUE_ATTENUATION, 0},
    {"normal", VALUE_ATTENUATION, 1},
    {"idle", VALUE_ATTENUATION, 2},
    {"static", VALUE_ATTENUATION, 1000.0F / 333},
    {"ATTN_NONE", VALUE_ATTENUATION, 0},
    {"ATTN_GUNFIRE", VALUE_ATTENUATION, 0.27F},
    {"ATTN_TALKING", VALUE_ATTENUATION, 0.7F},
    {"ATTN_NORM", VALUE_ATTENUATION, 0.8F},
    {"ATTN_STATIC", VALUE_ATTENUATION, 1.25F},
    {"ATTN_RICOCHET", VALUE_ATTENUATION, 1.5F},
    {"ATTN_IDLE", VALUE_ATTENUATION, 2},
};

static const Constant *find_constant(SoundValueKey key, Str text) {
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].key == key && str_is(text, constants[i].name))
            return &constants[i];
    return NULL;
}

bool sound_number_is_named(SoundValueKey key, Str text) {
    return find_constant(key, str_trim(text));
}

static bool read_sound_level(Str text, float *decibels) {
    /* Nuclide takes ATTN_NORM and the like here. This is Source's conversion, which keeps their reach. */
    const Constant *named = str_starts_with(text, "ATTN_") ? find_constant(VALUE_ATTENUATION, text) : NULL;
    if (named) {
        *decibels = named->value > 0 ? 50 + 20 / named->value : 0;
        return true;
    }
    if (str_starts_with(text, "SNDLVL_"))
        return keyvalues_leading_number(str_after(text, strlen("SNDLVL_")), decibels);
    text.length -= str_ends_with(text, "dB") ? strlen("dB") : 0;
    return str_to_float(text, decibels);
}

static bool read_number(SoundValueKey key, Str text, float *number) {
    text = str_trim(text);
    const Constant *constant = find_constant(key, text);
    if (constant)
        *number = constant->value;
    return constant ||
           (key == VALUE_SOUND_LEVEL ? read_sound_level(text, number) : str_to_float(text, number));
}

static Str span(Str first, Str last) {
    return (Str){first.text, (size_t)(last.text - first.text) + last.length};
}

/* "0,75" and "97,5" are single numbers with a decimal comma: as ranges they would make no sense. */
static bool is_decimal_comma(SoundValueKey key, SoundDialect dialect, const Str parts[2]) {
    float before, after;
    if (key == VALUE_FREQUENCY_SHIFT || !str_to_float(span(parts[0], parts[1]), &after) ||
        !str_to_float(parts[0], &before) || !str_to_float(parts[1], &after))
        return false;
    if (key == VALUE_SOUND_LEVEL || (dialect == DIALECT_SOURCE && key == VALUE_PITCH))
        return parts[1].length == 1;
    if (dialect == DIALECT_SOURCE && key == VALUE_VOLUME)
        return after > 1 || parts[1].length > 1;
    return key != VALUE_PITCH || minf(before, after) <= SOUND_PITCH_LIMIT;
}

static bool takes_range(SoundValueKey key, SoundDialect dialect) {
    return key == VALUE_PITCH || key == VALUE_FREQUENCY_SHIFT || key == VALUE_SOUND_LEVEL ||
           key == VALUE_ATTENUATION ||
           (key == VALUE_VOLUME && (dialect == DIALECT_SOURCE || dialect == DIALECT_NUCLIDE));
}

/* Finds the texts of a range's two ends, which are the same for one number. Of more values than two, the
 * first two count. */
static void split_range(const SoundValue *value, SoundDialect dialect, Str ends[2]) {
    Str parts[5], rest = value->text;
    size_t count = 0;
    while (count < COUNT_OF(parts) && str_split(&rest, ", \t", &parts[count]))
        count++;
    ends[0] = ends[1] = count == 1 ? parts[0] : value->text;
    if (count < 2 || !takes_range(value->key, dialect) || str_is(parts[1], "dB"))
        return;
    if (count == 4 && str_to_float(span(parts[0], parts[1]), &(float){0}) &&
        str_to_float(span(parts[2], parts[3]), &(float){0}) &&
        (value->key == VALUE_VOLUME || is_decimal_comma(value->key, dialect, parts) ||
         !str_to_float(span(parts[1], parts[2]), &(float){0}))) {
        ends[0] = span(parts[0], parts[1]);
        ends[1] = span(parts[2], parts[3]);
    } else if (count > 2 || !is_decimal_comma(value->key, dialect, parts)) {
        ends[0] = parts[0];
        ends[1] = parts[1];
    }
}

static void report_doubts(const SoundValue *value, const Str ends[2], SoundRange range,
                          DiagnosticSink diagnostics) {
    if (ends[0].text == ends[1].text)
        report_ambiguous_comma(diagnostics, value->place, value->text);
    else if (!memchr(value->text.text, ',', value->text.length))
        report_warning(diagnostics, "ambiguous-number", value->place,
                       "'%.*s' has no comma; it is read as the range from %g to %g", STR_ARGS(value->text),
                       range.low, range.high);
    else if (value->key == VALUE_VOLUME && range.low != range.high && str_to_float(value->text, &(float){0}))
        report_warning(diagnostics, "ambiguous-number", value->place,
                       "'%.*s' is read as a range; for one number write it with a point",
                       STR_ARGS(value->text));
}

/* Source takes any text for a number, and its own games have such slips, so in its dialect they are warnings.
 */
static void report_bad_number(const SoundValue *value, SoundDialect dialect, const char *outcome,
                              DiagnosticSink diagnostics) {
    Suggestion suggestion = suggestion_for(value->text);
    char first = value->text.length ? ascii_lower(value->text.text[0]) : '0';
    for (size_t i = 0; !ascii_is_digit(first) && i < COUNT_OF(constants); i++)
        if (constants[i].key == value->key)
            suggestion_offer(&suggestion, str_of(constants[i].name));
    (dialect == DIALECT_SOURCE ? report_warning : report_error)(
        diagnostics, "bad-number", value->place, "'%.*s' is not a number that %.*s can take, so %s%s",
        STR_ARGS(value->text), STR_ARGS(value->name), outcome, suggestion_hint(&suggestion));
}

bool sound_number_read(const SoundValue *value, SoundDialect dialect, SoundRange *range,
                       DiagnosticSink diagnostics) {
    Str ends[2];
    split_range(value, dialect, ends);
    float numbers[2];
    bool is_whole = true;
    for (int i = 0; i < 2; i++) {
        if (read_number(value->key, ends[i], &numbers[i]))
            continue;
        is_whole = false;
        if (keyvalues_leading_number(str_trim(ends[i]), &numbers[i]))
            continue;
        bool is_no_level = dialect == DIALECT_SOURCE && value->key == VALUE_SOUND_LEVEL &&
                           !str_starts_with(ends[0], "SNDLVL_");
        report_bad_number(value, dialect,
                          is_no_level ? "it is SNDLVL_NONE, as in Source" : "it is passed over", diagnostics);
        *range = (SoundRange){0};
        return is_no_level;
    }
    *range = (SoundRange){minf(numbers[0], numbers[1]), maxf(numbers[0], numbers[1])};
    if (is_whole)
        report_doubts(value, ends, *range, diagnostics);
    else
        report_warning(diagnostics, "bad-number", value->place,
                       range->low == range->high ? "'%.*s' is not all number; it is read as %g"
                                                 : "'%.*s' is not all numbers; it is read as %g to %g",
                       STR_ARGS(value->text), range->low, range->high);
    return true;
}
