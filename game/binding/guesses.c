#include "game/binding/guesses.h"

#include "lib/core/report.h"

enum {
    /* After this many comparisons of a texture with a rule, near misses go unreported. */
    COMPARISON_BUDGET = 20000000,
    SHORTEST_NAME_IN_A_WORD = 5 /* `metal` is found in `bigmetal2`, but `ice` not in `office`. */
};

NearMisses near_misses_begin(const TextureRules *rules) {
    return (NearMisses){rules, NEW_ARRAY(bool, rules->rules.count), COMPARISON_BUDGET};
}

size_t near_misses_afford(NearMisses *misses) {
    size_t count = misses->rules->rules.count <= misses->budget ? misses->rules->rules.count : 0;
    misses->budget -= count;
    return count;
}

const TextureRule *near_miss_of(NearMisses *misses, Str name) {
    const TextureRules *rules = misses->rules;
    const TextureRule *nearest = NULL;
    int distance = 3;
    for (size_t i = 0, count = near_misses_afford(misses); i < count; i++) {
        const TextureRule *rule = &rules->rules.items[i];
        if (rule->is_pattern || rule->is_bundled || misses->is_used[i])
            continue;
        Str written = texture_plain_name(str_of(rule->name));
        bool is_cut = written.length == GOLDSRC_NAME_LENGTH && name.length > written.length + 1;
        Suggestion suggestion = suggestion_for((Str){name.text, is_cut ? written.length : name.length});
        suggestion.distance = distance;
        suggestion_offer(&suggestion, written);
        bool replaced = suggestion.best.text && name_map_get(&rules->by_name, written) != i;
        if (suggestion.best.text && !replaced && suggestion_is_close(&suggestion)) {
            nearest = rule;
            distance = suggestion.distance;
        }
    }
    return nearest;
}

Guesser guesser_begin(const Content *content, const SurfaceSet *set) {
    return (Guesser){.set = set,
                     .near_misses = near_misses_begin(&set->rules->in_force),
                     .patterns = bundled_rules_load(content, set->table)};
}

void guesser_end(Guesser *guesser) {
    scuff_rules_destroy(guesser->patterns);
    free(guesser->near_misses.is_used);
}

static bool is_letter_at(Str text, size_t index) {
    return index < text.length && ascii_lower(text.text[index]) >= 'a' &&
           ascii_lower(text.text[index]) <= 'z';
}

/* Returns the surface with the longest name that occurs within the texture's name. */
static SurfaceId surface_named_within(const SurfaceTable *table, Str name) {
    for (size_t length = name.length; length > 2; length--) {
        for (size_t start = 0; start + length <= name.length; start++) {
            bool is_word = !is_letter_at(name, start - 1) && !is_letter_at(name, start + length);
            if (!is_word && length < SHORTEST_NAME_IN_A_WORD)
                continue;
            SurfaceId id = surface_find_str(table, (Str){name.text + start, length});
            if (id != NO_SURFACE && id != DEFAULT_SURFACE)
                return id;
        }
    }
    return NO_SURFACE;
}

static Guess guess_by(const TextureRule *rule) {
    return (Guess){rule ? rule->surface : NO_SURFACE, rule};
}

void guess_all(Guesser *guesser, const char *name, Guess guesses[GUESSES_PER_NAME]) {
    Str plain = texture_plain_name(str_of(name));
    guesses[0] = (Guess){surface_named_within(guesser->set->table, str_file_name(plain)), NULL};
    guesses[1] = guess_by(near_miss_of(&guesser->near_misses, plain));
    guesses[2] = guess_by(texture_rules_match_pattern(&guesser->patterns->in_force, name).rule);
}

SurfaceId guess_surface(Guesser *guesser, const char *name) {
    Guess guesses[GUESSES_PER_NAME];
    guess_all(guesser, name, guesses);
    for (size_t i = 0; i < GUESSES_PER_NAME; i++)
        if (guesses[i].surface != NO_SURFACE)
            return guesses[i].surface;
    return NO_SURFACE;
}

/* The name must have the word whole, or with an s: `pan` is in `pans_A`, but not in `panel`. */
static bool has_word(Str name, Str word) {
    for (size_t start = 0; start + word.length <= name.length; start++) {
        size_t end = start + word.length;
        end += str_starts_with(str_after(name, end), "s");
        if (!is_letter_at(name, start - 1) && !is_letter_at(name, end) &&
            str_equal((Str){name.text + start, word.length}, word))
            return true;
    }
    return false;
}

SurfaceId guess_thing(const Guesser *guesser, Str name) {
    static const struct {
        const char *surface, *things;
    } usual[] = {
        {"wood",
         "chair stool bench bed wardrobe dresser cupboard drawer chest log stump cart fence oak pine"},
        {"glassbottle", "bottle jar flask vial potion"},
        {"pottery", "bowl plate dish mug cup vase jug urn pot toilet sink"},
        {"metal", "pan kettle bucket pail locker lamp lantern helmet shield stove oven fridge bin radiator"},
        {"solidmetal", "anvil sword axe hammer wrench knife fork spoon key coin chain cannon bell"},
        {"rock", "statue pillar column rubble pebble grave tombstone"},
        {"rubber", "tyre tire wheel ball boot hose"},
        {"cardboard", "box carton parcel package"},
        {"plastic", "cone toy phone keyboard radio"},
        {"carpet", "sofa couch cushion pillow mattress rug sack"},
        {"foliage", "plant bush tree flower"}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        for (Str things = str_of(usual[i].things), thing; str_split(&things, " ", &thing);)
            if (has_word(name, thing))
                return scuff_surfaces_find(guesser->set->table, usual[i].surface);
    return NO_SURFACE;
}
