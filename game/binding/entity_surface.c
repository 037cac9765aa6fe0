#include "game/binding/entity_surface.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { MATERIAL_COUNT = 10, UNBREAKABLE = 7, NOT_A_NUMBER = -1 };

/* These are in the order of GoldSrc's `material` numbers. */
static const struct {
    const char *word, *letter;
} materials[MATERIAL_COUNT] = {
    {"glass", "Y"},       {"wood", "W"}, {"metal", "M"},    {"flesh", "F"},
    {"cinderblock", "C"}, {"tile", "T"}, {"computer", "P"}, {"unbreakableglass", "Y"},
    {"rocks", "C"},       {"none", NULL}};

static int material_number(const char *value) {
    float number;
    bool is_listed = str_to_float(str_of(value), &number) && number >= 0 && number < MATERIAL_COUNT &&
                     number == floorf(number);
    return is_listed ? (int)number : NOT_A_NUMBER;
}

static SurfaceId surface_of_number(const SurfaceTable *table, int number, Place place,
                                   DiagnosticSink diagnostics) {
    const char *word = materials[number].word, *letter = materials[number].letter;
    char name[32];
    snprintf(name, sizeof name, "gs_material_%s", word);
    SurfaceId id = scuff_surfaces_find(table, name);
    if (id == NO_SURFACE)
        id = scuff_surfaces_find(table, word);
    if (id != NO_SURFACE || !letter)
        return id;
    id = scuff_surfaces_find_letter(table, letter);
    if (id == NO_SURFACE)
        report_warning(diagnostics, "unknown-letter", place,
                       "no surface is named '%s' or has the gamematerial '%s', so material %d does nothing",
                       word, letter, number);
    return id;
}

static const EntityKey *given_key(const EntityKeys *entity, const char *name) {
    const EntityKey *key = entity_keys_find(entity, name);
    return key && str_trim(str_of(key->value)).length ? key : NULL;
}

const char *entity_material_word(const EntityKeys *entity, const char *class_material) {
    const EntityKey *key = given_key(entity, "material");
    const char *value = key ? key->value : class_material;
    bool is_covered = given_key(entity, "surfdata") || given_key(entity, "materialdata");
    int number = value && !is_covered ? material_number(value) : NOT_A_NUMBER;
    return number == NOT_A_NUMBER ? NULL : materials[number].word;
}

SurfaceId entity_surface(const SurfaceTable *table, const EntityKeys *entity, const char *class_material,
                         DiagnosticSink diagnostics, EntitySurfaceReason *reason) {
    EntitySurfaceReason unwanted;
    reason = reason ? reason : &unwanted;
    const EntityKey of_class = {"its class's material", class_material, entity->place};
    const EntityKey *material = given_key(entity, "material");
    const struct {
        const EntityKey *key;
        bool takes_number;
    } sources[] = {{given_key(entity, "surfdata"), false},
                   {given_key(entity, "materialdata"), false},
                   {material, true},
                   {class_material ? &of_class : NULL, true}};
    *reason = (EntitySurfaceReason){"each face keeps its own", entity->place,
                                    material && material_number(material->value) == UNBREAKABLE};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const EntityKey *key = sources[i].key;
        if (!key)
            continue;
        int number = sources[i].takes_number ? material_number(key->value) : NOT_A_NUMBER;
        SurfaceId id = number == NOT_A_NUMBER
                           ? surface_find_or_report(table, key->value, key->place, diagnostics)
                           : surface_of_number(table, number, key->place, diagnostics);
        if (id != NO_SURFACE) {
            reason->place = key->place;
            if (number == NOT_A_NUMBER)
                snprintf(reason->words, sizeof reason->words, "%s %s", key->name, key->value);
            else
                snprintf(reason->words, sizeof reason->words, "%s %d (%s)", key->name, number,
                         materials[number].word);
        }
        /* A number is final even if it gives no surface, since `material 9` says that there is none. */
        if (id != NO_SURFACE || number != NOT_A_NUMBER)
            return id;
    }
    return NO_SURFACE;
}
