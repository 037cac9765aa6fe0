#include "engine/light/keys.h"

#include "lib/core/report.h"

int light_read_numbers(Str text, float *numbers, int most) {
    int count = 0;
    for (Str word; count < most && str_split(&text, " \t", &word); count++)
        if (!str_to_float(word, &numbers[count]) || fabsf(numbers[count]) > LIGHT_NUMBER_LIMIT)
            return 0;
    return count;
}

const EntityKey *light_key(LightKeys keys, const char *names) {
    Str rest = str_of(names);
    for (Str wanted; str_split(&rest, " ", &wanted);) {
        const EntityKey *found = NULL;
        for (size_t i = 0; i < keys.entity->count; i++) {
            const EntityKey *key = &keys.entity->keys[i];
            bool is_marked = key->name[0] == '_';
            /* GoldSrc's lights may have both `_light` and `light`, of which the first is the compiler's. */
            if (*key->value && str_equal(str_of(key->name + is_marked), wanted) &&
                (!found || is_marked || found->name[0] != '_'))
                found = key;
        }
        if (found)
            return found;
    }
    return NULL;
}

int light_numbers(LightKeys keys, const char *names, float *numbers, int most) {
    const EntityKey *key = light_key(keys, names);
    int count = key ? light_read_numbers(str_of(key->value), numbers, most) : 0;
    if (key && !count)
        report_warning(
            keys.diagnostics, "bad-light", key->place,
            "%s needs numbers from -%.0f to %.0f, not '%.*s', so the light is worked out without it",
            key->name, LIGHT_NUMBER_LIMIT, LIGHT_NUMBER_LIMIT, STR_ARGS(str_of(key->value)));
    return count;
}

float light_number(LightKeys keys, const char *names, float otherwise) {
    float number;
    return light_numbers(keys, names, &number, 1) ? number : otherwise;
}

float light_number_above_0(LightKeys keys, const char *names, float otherwise) {
    float number = light_number(keys, names, 0);
    return number > 0 ? maxf(number, 1 / LIGHT_NUMBER_LIMIT) : otherwise;
}

Vec3 light_vector(LightKeys keys, const char *names, Vec3 otherwise) {
    float numbers[3] = {0};
    return light_numbers(keys, names, numbers, 3) ? v3(numbers[0], numbers[1], numbers[2]) : otherwise;
}

Vec3 light_colour(LightKeys keys, const char *names) {
    Vec3 colour = v3_max(light_vector(keys, names, v3_splat(1)), v3_splat(0));
    return brightest_of(colour) > 1 ? v3_scale(colour, 1.0F / 255) : colour;
}
