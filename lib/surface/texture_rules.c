#include "lib/surface/texture_rules.h"

#include "lib/core/lexer.h"
#include "lib/core/repeats.h"
#include "lib/core/report.h"
#include "lib/surface/rule_files.h"

#define MAIN_RULES "sound/materials.txt"

typedef struct RuleLoader {
    TextureRules *rules;
    const Content *content;
    ContentScope scope;
    const SurfaceTable *table;
    Letters own_letters; /* The current file defines these. */
    Repeats unknown_letters;
} RuleLoader;

static bool has_frame(Str name) {
    return name.length > 2 && (name.text[0] == '+' || name.text[0] == '-');
}

Str texture_plain_name(Str name) {
    name = str_after(name, has_frame(name) ? 2 : 0);
    return str_after(name, name.length > 1 && strchr("{!~*", name.text[0]));
}

static bool is_unwritable(uint32_t code) {
    return code == '"' || (code >= 0x201C && code <= 0x201E) || is_control_character(code);
}

/* Returns the text as a file of rules would give it back. */
static Str writable_text(Arena *arena, Str text) {
    Text decoded = text_decode(arena, text.text, text.length, "");
    size_t length = 0;
    for (size_t at = 0, size; at < decoded.length; at += size) {
        uint32_t code = 0;
        size = utf8_read(decoded.characters + at, decoded.length - at, &code);
        length += utf8_write(decoded.characters + length, is_unwritable(code) ? '?' : code);
    }
    decoded.characters[length] = '\0';
    return (Str){decoded.characters, length};
}

const char *texture_only_name(Arena *arena, Str name) {
    name = writable_text(arena, name);
    /* The result must stay as it is when it is read back, and must start with a whole character. */
    bool drops = has_frame(name) && (uint8_t)name.text[1] < 0x80 && !has_frame(str_after(name, 2));
    return name.text + (drops ? 2 : 0);
}

const char *texture_rule_word(Arena *arena, Str word) {
    const char *text = writable_text(arena, word).text;
    bool is_bare = *text && !strchr(text, ' ') && !strstr(text, "//") && !strstr(text, "/*");
    return is_bare ? text : arena_format(arena, "\"%s\"", text);
}

static bool is_pattern(Str name) {
    Str rest = str_after(name, 1);
    return memchr(rest.text, '*', rest.length) || memchr(rest.text, '?', rest.length);
}

/* Returns the first 12 characters, or nothing for a name that GoldSrc would not cut. */
static Str first_12(Str name) {
    bool is_cut = name.length >= GOLDSRC_NAME_LENGTH && !memchr(name.text, '/', name.length);
    return (Str){name.text, is_cut ? GOLDSRC_NAME_LENGTH : 0};
}

static SurfaceId find_target(const SurfaceTable *table, Str target) {
    SurfaceId grass = str_is(target, "X") ? scuff_surfaces_find(table, "grass") : NO_SURFACE;
    SurfaceId by_letter = grass != NO_SURFACE ? grass : surface_for_letter(table, target);
    return by_letter != NO_SURFACE ? by_letter : surface_find_str(table, target);
}

/* The bundled rules are written in the bundled letters, whatever a mod's are. */
static SurfaceId find_defined(const RuleLoader *loader, const Lexer *lexer, Str target) {
    SurfaceId id = name_map_get(&loader->own_letters, target);
    return id == NO_SURFACE && !lexer->text.bundled ? name_map_get(&loader->rules->letters, target) : id;
}

/* Returns NO_SURFACE if the rule is to be left out. */
static SurfaceId resolve_target(RuleLoader *loader, const Lexer *lexer, const Token *target) {
    const SurfaceTable *table = loader->table;
    SurfaceId id = find_target(table, target->text);
    if (id != NO_SURFACE)
        return id;
    /* A mod that replaces the surfaces need not know the bundled rules, which then fall back to their
     * surfaces' letters. */
    id = lexer->text.bundled ? find_target(table->bundled, target->text) : NO_SURFACE;
    if (id != NO_SURFACE)
        return scuff_surfaces_find_letter(table, surface_at(table->bundled, id)->gamematerial);
    if (target->text.length == 1)
        repeats_warn(&loader->unknown_letters, target->text, "unknown-letter", lexer_place(lexer, target),
                     "no surface has the gamematerial '%.*s', so its rules are passed over; a line '%.*s = "
                     "SURFACE' says what it is",
                     STR_ARGS(target->text), STR_ARGS(target->text));
    else
        report_warning(loader->content->diagnostics, "unknown-surface", lexer_place(lexer, target),
                       "this rule is passed over: unknown surface '%.*s'%s", STR_ARGS(target->text),
                       surface_hint(table, target->text).text);
    return NO_SURFACE;
}

static void add_rule(TextureRules *rules, TextureRule rule) {
    uint32_t index = (uint32_t)rules->rules.count;
    rule.replaces = NOT_FOUND;
    if (rule.is_pattern) {
        ARRAY_PUSH(rules->patterns, index);
    } else if (rule.is_only) {
        uint32_t *slot =
            name_map_slot(&rules->by_only_name, str_of(texture_only_name(&rules->arena, str_of(rule.name))));
        rule.replaces = *slot;
        *slot = index;
    } else {
        Str plain = texture_plain_name(str_of(rule.name));
        uint32_t *slot = name_map_slot(&rules->by_name, plain);
        rule.replaces = *slot;
        *slot = index;
        if (first_12(plain).length)
            name_map_set(&rules->by_first_12, first_12(plain), index);
    }
    ARRAY_PUSH(rules->rules, rule);
}

/* Returns false once a limit is reached. */
static bool read_rule(RuleLoader *loader, Lexer *lexer) {
    TextureRules *rules = loader->rules;
    DiagnosticSink sink = loader->content->diagnostics;
    Token target = lexer_take(lexer), rest[2];
    size_t count = lexer_take_line(lexer, rest, COUNT_OF(rest));
    Place place = lexer_place(lexer, &target);
    if (str_starts_with(target.text, "#") || str_starts_with(target.text, ";") ||
        letters_is_definition(target.text, count ? rest[0].text : str_of("")))
        return true;
    bool is_only = count == 2 && str_is(rest[1].text, RULE_ONLY_WORD);
    count -= is_only;
    SurfaceId defined = find_defined(loader, lexer, target.text);
    if (count == 0 || !rest[0].text.length ||
        (count > 1 && defined == NO_SURFACE && find_target(loader->table, target.text) == NO_SURFACE)) {
        report_warning(sink, "bad-rule", place,
                       "a rule is a letter or a surface, then a texture's name; a comment starts with //");
        return true;
    }
    Str name = rest[0].text;
    if (count > 1)
        report_warning(
            sink, "bad-rule", lexer_place(lexer, &rest[1]),
            "the rule ends at '%.*s'; a name with spaces needs quotes, and a comment starts with //",
            STR_ARGS(name));
    if (name.length > RULE_NAME_LIMIT) {
        report_error(sink, "limit", place, "this name is above the limit of %d bytes", RULE_NAME_LIMIT);
        return true;
    }
    bool has_wildcards = !is_only && is_pattern(name);
    if (rules->rules.count == RULE_LIMIT || (rules->patterns.count == PATTERN_LIMIT && has_wildcards)) {
        report_error(sink, "limit", place,
                     "there are more than the limit of %d texture rules or %d patterns; the rest is not read",
                     RULE_LIMIT, PATTERN_LIMIT);
        return false;
    }
    SurfaceId surface = defined != NO_SURFACE ? defined : resolve_target(loader, lexer, &target);
    if (surface != NO_SURFACE)
        add_rule(rules, (TextureRule){.target = arena_string(&rules->arena, target.text),
                                      .name = arena_string(&rules->arena, name),
                                      .surface = surface,
                                      .is_pattern = has_wildcards,
                                      .is_only = is_only,
                                      .is_bundled = lexer->text.bundled,
                                      .has_defined_letter = defined != NO_SURFACE,
                                      .place = place});
    return true;
}

static bool read_file(const RuleLoader *shared, const char *path) {
    Arena arena = {0};
    Text text;
    RuleLoader loader = *shared;
    DiagnosticSink sink = loader.unknown_letters.sink = loader.content->diagnostics;
    bool found = text_load(&arena, loader.content, path, loader.scope, &text);
    if (found) {
        TextureRules *rules = loader.rules;
        text.file = arena_string(&rules->arena, str_of(text.file));
        Letters *letters = text_equal(path, MAIN_RULES) ? &rules->letters : &loader.own_letters;
        letters_read_rules(letters, &rules->arena, text, loader.table, sink);
        Lexer lexer = lexer_begin(text, LEX_BRACES_ARE_LETTERS, sink);
        while (lexer_peek(&lexer)->kind != TOKEN_END && read_rule(&loader, &lexer))
            continue;
    }
    repeats_finish(&loader.unknown_letters);
    name_map_free(&loader.own_letters);
    arena_free(&arena);
    return found;
}

static void read_listed_file(void *loader, const char *path) {
    read_file(loader, path);
}

void texture_rules_load(TextureRules *rules, const Content *content, ContentScope scope,
                        const SurfaceTable *table) {
    RuleLoader loader = {.rules = rules, .content = content, .scope = scope, .table = table};
    letters_read_decl(&rules->letters, &rules->arena, content, scope, table);
    read_file(&loader, MAIN_RULES);
    content->list(content->context, "sound/materials_*.txt", scope, read_listed_file, &loader);
}

bool texture_rules_add_file(TextureRules *rules, const Content *content, const SurfaceTable *table,
                            const char *path) {
    return read_file(&(RuleLoader){.rules = rules, .content = content, .scope = CONTENT_ALL, .table = table},
                     path);
}

static RuleMatch look_up(const TextureRules *rules, const NameMap *map, Str name, RuleFit fit) {
    uint32_t index = name_map_get(map, name);
    return (RuleMatch){index == NOT_FOUND ? NULL : &rules->rules.items[index], fit};
}

RuleMatch texture_rules_match_only(const TextureRules *rules, const char *name) {
    if (!rules->by_only_name.count)
        return (RuleMatch){0};
    Arena arena = {0};
    RuleMatch match =
        look_up(rules, &rules->by_only_name, str_of(texture_only_name(&arena, str_of(name))), FIT_WHOLE);
    arena_free(&arena);
    return match;
}

RuleMatch texture_rules_match_name(const TextureRules *rules, const char *texture, bool by_prefix) {
    Str name = texture_plain_name(str_of(texture));
    RuleMatch match = look_up(rules, &rules->by_name, name, FIT_WHOLE);
    if (!match.rule)
        match = look_up(rules, &rules->by_first_12, first_12(name), FIT_FIRST_12);
    size_t longest = name.length < RULE_NAME_LIMIT ? name.length : RULE_NAME_LIMIT;
    for (size_t length = by_prefix ? longest : 0; !match.rule && length > 0; length--)
        match = look_up(rules, &rules->by_name, (Str){name.text, length}, FIT_PREFIX);
    return match;
}

RuleMatch texture_rules_match_pattern(const TextureRules *rules, const char *texture) {
    Str whole = str_of(texture), plain = texture_plain_name(whole);
    for (size_t i = rules->patterns.count; i-- > 0;) {
        const TextureRule *rule = &rules->rules.items[rules->patterns.items[i]];
        Str pattern = str_of(rule->name);
        if (str_matches(plain, pattern) || (plain.length < whole.length && str_matches(whole, pattern)))
            return (RuleMatch){rule, FIT_PATTERN};
    }
    return (RuleMatch){NULL, FIT_PATTERN};
}
