#include "tools/commands/check_letters.h"

#include "lib/core/report.h"
#include "lib/surface/values.h"

/* Each name is tried against every bundled pattern, so only this many rules of a letter are looked at. */
enum { RULES_SAMPLED = 200, FEWEST_NAMES = 2, ASCII_COUNT = 128 };

/* Surfaces are compared as the bundled ones that they are like, whose bases show which are akin. */
typedef struct LetterCheck {
    const SurfaceSet *set;
    ScuffRules *guesses; /* These are the bundled patterns, and give bundled surfaces. */
    DiagnosticSink diagnostics;
} LetterCheck;

typedef struct Sampled {
    const TextureRule *rules[RULES_SAMPLED];
    size_t count;
} Sampled;

static SurfaceId guess(const LetterCheck *check, const char *name) {
    SurfaceId id = scuff_surfaces_find(check->set->table->bundled, name);
    const TextureRule *rule =
        id == NO_SURFACE ? texture_rules_match_pattern(&check->guesses->in_force, name).rule : NULL;
    id = rule ? rule->surface : id;
    return id == DEFAULT_SURFACE ? NO_SURFACE : id;
}

static bool descends_from(const SurfaceTable *table, SurfaceId id, SurfaceId ancestor) {
    while (id != NO_SURFACE && id != ancestor)
        id = surface_base(table, id);
    return id == ancestor;
}

/* A grate is metal, and gravel and sand are both dirt; but snow is not foliage. */
static bool are_akin(const SurfaceTable *table, SurfaceId a, SurfaceId b) {
    const Surface *first = surface_at(table, a), *second = surface_at(table, b);
    return descends_from(table, a, b) || descends_from(table, b, a) ||
           (first->has_letter && second->has_letter && first->letter == second->letter);
}

static void check_letter(const LetterCheck *check, const Sampled *letter) {
    const SurfaceTable *bundled = check->set->table->bundled;
    const char *read_as = surface_at(check->set->table, letter->rules[0]->surface)->name;
    SurfaceId own = guess(check, read_as), best = NO_SURFACE;
    if (own == NO_SURFACE)
        return;
    size_t *votes = NEW_ARRAY(size_t, bundled->listed_count), for_own = 0;
    const TextureRule *example = NULL;
    for (size_t i = letter->count; i-- > 0;) {
        SurfaceId id = guess(check, letter->rules[i]->name);
        if (id == NO_SURFACE)
            continue;
        if (are_akin(bundled, id, own)) {
            for_own++;
        } else if (++votes[id] >= (best == NO_SURFACE ? 0 : votes[best])) {
            best = id;
            example = letter->rules[i];
        }
    }
    /* Many names, such as out_wlk2, say nothing, so a third of them is a plain sign if few speak against it.
     */
    if (example && votes[best] >= FEWEST_NAMES && 3 * votes[best] >= letter->count &&
        votes[best] > 3 * for_own) {
        const char *meant = surface_at(bundled, best)->name;
        report_warning(
            check->diagnostics, "doubtful-letter", example->place,
            "'%s' is read as %s, but %zu of %zu of its textures are named like %s, as '%s' is; if so, "
            "add the line '%s = %s', and if not, '%s = %s'",
            example->target, read_as, votes[best], letter->count, meant, example->name, example->target,
            meant, example->target, read_as);
    }
    free(votes);
}

static bool is_in_doubt(const TextureRule *rule) {
    return !rule->is_bundled && !rule->has_defined_letter && strlen(rule->target) == 1 &&
           (unsigned char)rule->target[0] < ASCII_COUNT;
}

void check_letters(const Content *content, const SurfaceSet *set) {
    LetterCheck check = {.set = set, .diagnostics = content->diagnostics};
    check.guesses = bundled_rules_load(content, set->table->bundled);
    const TextureRule *rules = set->rules->in_force.rules.items;
    Sampled *letters = NEW_ARRAY(Sampled, ASCII_COUNT);
    for (size_t i = 0, count = set->rules->in_force.rules.count; i < count; i++) {
        Sampled *letter = is_in_doubt(&rules[i]) ? &letters[(int)ascii_upper(rules[i].target[0])] : NULL;
        if (letter && letter->count < RULES_SAMPLED)
            letter->rules[letter->count++] = &rules[i];
        bool ends_file = i + 1 == count || rules[i + 1].place.file != rules[i].place.file;
        for (size_t code = 0; ends_file && code < ASCII_COUNT; code++) {
            if (letters[code].count)
                check_letter(&check, &letters[code]);
            letters[code].count = 0;
        }
    }
    free(letters);
    scuff_rules_destroy(check.guesses);
}
