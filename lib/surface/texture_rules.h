/* The lines of materials.txt and its kin, which give textures their surfaces by name. */
#ifndef SCUFF_SURFACE_TEXTURE_RULES_H
#define SCUFF_SURFACE_TEXTURE_RULES_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/surface/letters.h"

#define RULE_ONLY_WORD "only"

enum {
    RULE_LIMIT = 2000000,
    PATTERN_LIMIT = 10000, /* Each pattern is tried on each texture. */
    RULE_NAME_LIMIT = 255, /* bytes */
    GOLDSRC_NAME_LENGTH = 12
};

typedef struct TextureRule {
    const char *target, *name; /* These are the two words of its line. */
    SurfaceId surface;
    bool is_pattern, is_bundled;
    bool is_only;            /* It ends in `only`, and covers nothing but the very name. */
    bool has_defined_letter; /* The mod says what its letter is. */
    uint32_t replaces;       /* This is the earlier rule for the same name, or NOT_FOUND. */
    Place place;
} TextureRule;

typedef struct TextureRules {
    ARRAY(TextureRule) rules; /* They are in the order in which they were read. */
    ARRAY(uint32_t) patterns;
    NameMap by_name, by_first_12, by_only_name;
    Letters letters; /* These hold in all of a mod's files. */
    Arena arena;
} TextureRules;

/* The best fit comes first. */
typedef enum RuleFit { FIT_WHOLE, FIT_FIRST_12, FIT_PREFIX, FIT_PATTERN } RuleFit;

typedef struct RuleMatch {
    const TextureRule *rule; /* This is NULL if none fits. */
    RuleFit fit;
} RuleMatch;

/* Returns a name as it is compared: without a leading +N or -N, and then without one of { ! ~ and the
 * star. */
Str texture_plain_name(Str name);
/* Returns a name as a rule that ends in `only` has it: without its frame, and with ? for each quote or
 * control character, which no rule can hold. */
const char *texture_only_name(Arena *arena, Str name);
/* Returns a word of a rule, in quotes if it needs them. */
const char *texture_rule_word(Arena *arena, Str word);
/* The rules that end in `only` are found by this, and by neither of the next two. */
RuleMatch texture_rules_match_only(const TextureRules *rules, const char *name);
RuleMatch texture_rules_match_name(const TextureRules *rules, const char *texture, bool by_prefix);
RuleMatch texture_rules_match_pattern(const TextureRules *rules, const char *texture);

#endif
