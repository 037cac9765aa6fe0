#include "lib/surface/pair.h"

#include "lib/core/sized.h"
#include "lib/surface/script.h"

#include <stdarg.h>
#include <stdio.h>

/* This is one side's `against` value for the other, and how far up the two base chains it was found. */
typedef struct Nearest {
    const Against *against; /* This is NULL if there is none. */
    uint64_t distance;
} Nearest;

typedef enum PairRule { BY_AGAINST, BY_BOTH_AGAINST, BY_IMPORTANCE, BY_BLEND } PairRule;

/* This is one of a pair's numbers, with what decided it. */
typedef struct PairChoice {
    float value;
    PairRule rule;
    const Against *against; /* This is set for BY_AGAINST. */
    SurfaceId winner;       /* This is set for BY_IMPORTANCE. */
} PairChoice;

static bool may_have_against(const Surface *own, const Surface *other) {
    return own->has_against && other->is_named_in_against;
}

/* `default` covers every surface, so it is further from each than any base is. */
static uint64_t distance_up(const SurfaceEntry *entries, SurfaceId from, SurfaceId to) {
    return to == DEFAULT_SURFACE ? SURFACE_LIMIT : entries[from].depth - entries[to].depth;
}

static Nearest nearest_against(const SurfaceTable *table, const Surface *own, const Surface *other,
                               SurfaceKey key) {
    const SurfaceEntry *entries = table->script->entries.items;
    SurfaceId above_other = may_have_against(own, other) ? other->listed : NO_SURFACE;
    while (above_other != NO_SURFACE && entries[above_other].against_target != NO_SURFACE) {
        SurfaceId target = entries[above_other].against_target;
        for (SurfaceId above = own->listed;
             above != NO_SURFACE && entries[above].against_owner != NO_SURFACE;) {
            SurfaceId owner = entries[above].against_owner;
            const Against *against = script_find_against(table->script, owner, target, key);
            if (against)
                return (Nearest){against, distance_up(entries, other->listed, target) << 32 |
                                              distance_up(entries, own->listed, owner)};
            above = entries[owner].parent;
        }
        above_other = entries[target].parent;
    }
    return (Nearest){NULL, UINT64_MAX};
}

/* The product is in double precision, so that equal sides give their own value back and huge ones do not
 * overflow. */
static float blend(SurfaceKey key, float a, float b, bool product) {
    if (key == SURFACE_FRICTION)
        return (float)sqrt((double)a * b);
    return product ? minf(a * b, 1) : maxf(a, b);
}

static float number_of(const SurfaceTable *table, const Against *against) {
    return table->script->settings.items[against->setting].number;
}

static bool choose_against(const SurfaceTable *table, const Surface *a, const Surface *b, SurfaceKey key,
                           PairChoice *choice) {
    Nearest first = nearest_against(table, a, b, key), second = nearest_against(table, b, a, key);
    const Against *nearer = first.distance <= second.distance ? first.against : second.against;
    if (!nearer)
        return false;
    if (first.distance == second.distance && first.against != second.against)
        *choice =
            (PairChoice){blend(key, number_of(table, first.against), number_of(table, second.against), false),
                         .rule = BY_BOTH_AGAINST};
    else
        *choice = (PairChoice){number_of(table, nearer), BY_AGAINST, .against = nearer};
    return true;
}

/* `key` is SURFACE_FRICTION or SURFACE_ELASTICITY. Inlined, it costs a contact nothing for the reason. */
__attribute__((always_inline)) static inline PairChoice choose(const SurfaceTable *table, SurfaceId a,
                                                               SurfaceId b, SurfaceKey key, bool product) {
    const Surface *first = surface_at(table, a), *second = surface_at(table, b);
    PairChoice choice;
    if ((may_have_against(first, second) || may_have_against(second, first)) &&
        choose_against(table, first, second, key, &choice))
        return choice;
    bool grip = key == SURFACE_FRICTION;
    float value_a = grip ? first->friction : first->elasticity;
    float value_b = grip ? second->friction : second->elasticity;
    float importance_a = grip ? first->friction_importance : first->restitution_importance;
    float importance_b = grip ? second->friction_importance : second->restitution_importance;
    if (importance_a == importance_b)
        return (PairChoice){blend(key, value_a, value_b, product), .rule = BY_BLEND};
    bool a_wins = importance_a > importance_b;
    return (PairChoice){a_wins ? value_a : value_b, BY_IMPORTANCE, .winner = a_wins ? a : b};
}

ScuffResult scuff_surfaces_pair(const ScuffSurfaces *surfaces, ScuffSurfaceId a, ScuffSurfaceId b,
                                uint32_t flags, ScuffPair *pair) {
    if (!surface_exists(surfaces, a) || !surface_exists(surfaces, b) || !sized_size(pair))
        return SCUFF_ERROR_ARGUMENT;
    float friction = choose(surfaces, a, b, SURFACE_FRICTION, false).value;
    float restitution =
        choose(surfaces, a, b, SURFACE_ELASTICITY, flags & SCUFF_PAIR_PRODUCT_RESTITUTION).value;
    float rolling =
        maxf(surface_at(surfaces, a)->rolling_friction, surface_at(surfaces, b)->rolling_friction);
    /* Every contact comes here, so the usual struct is filled in place, and all at once. */
    ScuffPair whole, *values = pair->size == sizeof whole ? pair : &whole;
    *values = (ScuffPair){sizeof whole, friction, restitution, rolling};
    if (values != pair)
        SIZED_WRITE(pair, &whole);
    return SCUFF_OK;
}

static SoundSlot impact_slot(const Surface *own, const Surface *other, float speed) {
    return other->hardness < own->hard_threshold || speed < own->hard_min_speed ? SLOT_IMPACT_SOFT
                                                                                : SLOT_IMPACT_HARD;
}

static SoundSlot scrape_slot(const Surface *own, const Surface *other) {
    return other->roughness < own->rough_threshold ? SLOT_SCRAPE_SMOOTH : SLOT_SCRAPE_ROUGH;
}

static const Against *sound_against(const SurfaceTable *table, SurfaceId own, SurfaceId other,
                                    SoundSlot slot) {
    return nearest_against(table, surface_at(table, own), surface_at(table, other), surface_sound_key(slot))
        .against;
}

static SoundId pair_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other, SoundSlot slot) {
    if (surface_pair_is_silent(table, own, other))
        return NO_SOUND;
    const Against *against = sound_against(table, own, other, slot);
    return against ? against->sound : surface_at(table, own)->sounds[slot];
}

SoundId surface_impact_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other, float speed) {
    return pair_sound(table, own, other,
                      impact_slot(surface_at(table, own), surface_at(table, other), speed));
}

SoundId surface_scrape_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other) {
    return pair_sound(table, own, other, scrape_slot(surface_at(table, own), surface_at(table, other)));
}

PRINTF_LIKE(2, 3) static PairReason because(Place place, const char *format, ...) {
    PairReason reason = {.place = place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.words, sizeof reason.words, format, arguments);
    va_end(arguments);
    return reason;
}

static PairReason because_of_against(const SurfaceTable *table, const Against *against) {
    return because(table->script->settings.items[against->setting].place, "%s has it against %s",
                   surface_at(table, against->owner)->name, surface_at(table, against->other)->name);
}

static PairReason explain_choice(const SurfaceTable *table, SurfaceId a, SurfaceId b, SurfaceKey key,
                                 bool product) {
    PairChoice choice = choose(table, a, b, key, product);
    bool grip = key == SURFACE_FRICTION;
    if (choice.rule == BY_AGAINST)
        return because_of_against(table, choice.against);
    if (choice.rule == BY_BOTH_AGAINST)
        return because((Place){0}, "each has it against the other, so the %s of the two",
                       grip ? "geometric mean" : "larger");
    if (choice.rule == BY_IMPORTANCE) {
        SurfaceValue importance = surface_value(
            table, choice.winner, grip ? SURFACE_FRICTION_IMPORTANCE : SURFACE_RESTITUTION_IMPORTANCE);
        return because(importance.place, "%s's own, for its higher %s",
                       surface_at(table, choice.winner)->name, importance.key);
    }
    const char *rule = grip ? "geometric mean" : product ? "product, capped at 1," : "larger";
    return because((Place){0}, "the %s of %g and %g", rule, surface_value(table, a, key).number,
                   surface_value(table, b, key).number);
}

PairExplanation surface_pair_explain(const SurfaceTable *table, SurfaceId a, SurfaceId b,
                                     bool product_restitution) {
    return (PairExplanation){
        surface_pair(table, a, b, product_restitution), explain_choice(table, a, b, SURFACE_FRICTION, false),
        explain_choice(table, a, b, SURFACE_ELASTICITY, product_restitution),
        because((Place){0}, "the larger of %g and %g", surface_at(table, a)->rolling_friction,
                surface_at(table, b)->rolling_friction)};
}

/* `reason` says why that slot was chosen. */
static SoundExplanation explain_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other,
                                      SoundSlot slot, PairReason reason) {
    if (surface_pair_is_silent(table, own, other)) {
        SurfaceId silent = surface_at(table, own)->letter == 'X' ? own : other;
        return (SoundExplanation){slot, "",
                                  because(surface_value(table, silent, SURFACE_GAMEMATERIAL).place,
                                          "%s has the gamematerial X", surface_at(table, silent)->name)};
    }
    const Against *against = sound_against(table, own, other, slot);
    if (against)
        return (SoundExplanation){slot, table->script->settings.items[against->setting].text,
                                  because_of_against(table, against)};
    SurfaceValue value = surface_value(table, own, surface_sound_key(slot));
    reason.place = value.place;
    return (SoundExplanation){slot, value.text ? value.text : "", reason};
}

static PairReason because_of_threshold(const char *quality, const Surface *other, float value,
                                       float threshold) {
    return because((Place){0}, "%s's %s %g is %s the threshold %g", other->name, quality, value,
                   value < threshold ? "under" : "not under", threshold);
}

SoundExplanation surface_impact_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other,
                                        float speed) {
    const Surface *self = surface_at(table, own), *hit = surface_at(table, other);
    PairReason reason = because_of_threshold("hardness", hit, hit->hardness, self->hard_threshold);
    if (hit->hardness >= self->hard_threshold && speed < self->hard_min_speed)
        reason =
            because((Place){0}, "slower than its audiohardminvelocity, %g units/s", self->hard_min_speed);
    return explain_sound(table, own, other, impact_slot(self, hit, speed), reason);
}

SoundExplanation surface_scrape_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other) {
    const Surface *self = surface_at(table, own), *rubbed = surface_at(table, other);
    return explain_sound(table, own, other, scrape_slot(self, rubbed),
                         because_of_threshold("roughness", rubbed, rubbed->roughness, self->rough_threshold));
}
