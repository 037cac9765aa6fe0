#include "lib/sound_defs/sound_parser.h"

#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/formats/keyvalues.h"
#include "lib/sound_defs/sound_file.h"
#include "lib/sound_defs/sound_keys.h"
#include "lib/sound_defs/sound_survey.h"
#include "lib/sound_defs/sound_values.h"

enum { LOOK_AHEAD = 256 }; /* tokens */
/* After this many different unknown keys, the files are probably not soundDefs, and the slow search for hints
 * stops. */
enum { HINT_LIMIT = 200 };

typedef struct Parser {
    Arena *arena;
    Lexer *lexer;
    NameMap key_indices;
    Repeats *unknown_keys;
    Lexer start;
    SoundSurvey survey; /* Most texts never need it, so it is made on first use. */
    bool has_survey, has_told_of_guess;
    /* The rest describes the soundDef that is being read. */
    SoundDef def;
    unsigned dialects; /* A bit is set for each dialect whose keys it uses. */
    ARRAY(SoundFile) samples, leadins;
    ARRAY(SoundValue) values;
} Parser;

static const SoundKey *find_key(const Parser *parser, Str name) {
    uint32_t index = name_map_get(&parser->key_indices, name);
    return index == NOT_FOUND ? NULL : &sound_keys[index];
}

static SoundSurvey *survey_of(Parser *parser) {
    if (!parser->has_survey)
        parser->survey = sound_survey(parser->start, &parser->key_indices);
    parser->has_survey = true;
    return &parser->survey;
}

static bool is_on_same_line(const Token *token) {
    return token_is_text(token) && !token->starts_line;
}

static void add_sample(Parser *parser, const Token *token, SoundDialect dialect) {
    Str written = sound_file_without_prefix(token->text);
    char *name = arena_string(parser->arena, written);
    size_t length = 0;
    for (Str rest = written; rest.length;) {
        bool is_gender = rest.text[0] == '$' && str_starts_with(rest, "$gender");
        Str part = is_gender ? str_of("male") : (Str){rest.text, 1};
        memcpy(name + length, part.text, part.length);
        length += part.length;
        rest = str_after(rest, is_gender ? strlen("$gender") : 1);
    }
    name[length] = 0;
    ARRAY_PUSH(parser->samples, (SoundFile){name, lexer_place(parser->lexer, token)});
    parser->dialects |= 1U << dialect;
}

/* A value may stand on the line below its key, unless it is itself a key. */
static bool take_value(Parser *parser, const Token *key, Token *value) {
    Lexer *lexer = parser->lexer;
    const Token *next = lexer_peek(lexer);
    if (!token_is_text(next) || (next->starts_line && find_key(parser, next->text))) {
        /* Quake 4 takes such a key for a sample's name, and its own scripts have one. */
        (survey_of(parser)->has_quake4_key ? report_warning : report_error)(
            lexer->diagnostics, "missing-value", lexer_place(lexer, key), "'%.*s' has no value",
            STR_ARGS(key->text));
        return false;
    }
    *value = lexer_take(lexer);
    /* Without quotes, "0.5, 0.6" is two words. */
    while (value->kind == TOKEN_WORD && next->kind == TOKEN_WORD && !next->starts_line &&
           (str_ends_with(value->text, ",") || next->text.text[0] == ',')) {
        Str more = lexer_take(lexer).text;
        value->text.length = (size_t)(more.text - value->text.text) + more.length;
    }
    return keyvalues_applies(lexer);
}

static void read_flag(Parser *parser, unsigned flag) {
    const Token *next = lexer_peek(parser->lexer);
    float number = 1; /* A flag needs no value, but KeyValues editors cannot write a key without one. */
    if (is_on_same_line(next) && (!next->text.length || str_to_float(next->text, &number)))
        lexer_take(parser->lexer);
    if (keyvalues_applies(parser->lexer))
        parser->def.flags = number != 0 ? parser->def.flags | flag : parser->def.flags & ~flag;
}

static bool names_block(const Lexer *lexer) {
    Lexer ahead = *lexer;
    ahead.diagnostics = (DiagnosticSink){0};
    lexer_take(&ahead);
    return lexer_peek(&ahead)->kind == TOKEN_OPEN;
}

/* Returns whether the next word is one more value of the key before it, as in "colour 1 0 0". */
static bool is_further_value(const Parser *parser) {
    const Token *next = lexer_peek(parser->lexer);
    return is_on_same_line(next) && !find_key(parser, next->text) && !sound_file_is_path(next->text) &&
           !names_block(parser->lexer);
}

static void skip_unknown_key(Parser *parser, const Token *key) {
    Lexer *lexer = parser->lexer;
    if (!repeats_again(parser->unknown_keys, key->text)) {
        Suggestion suggestion = suggestion_for(key->text);
        for (size_t i = 0; parser->unknown_keys->list.count < HINT_LIMIT && i < sound_key_count; i++)
            suggestion_offer(&suggestion, str_of(sound_keys[i].name));
        repeats_warn(parser->unknown_keys, key->text, "unknown-key", lexer_place(lexer, key),
                     "unknown soundDef key '%.*s'%s", STR_ARGS(key->text), suggestion_hint(&suggestion));
    }
    if (is_on_same_line(lexer_peek(lexer)) && !find_key(parser, lexer_peek(lexer)->text))
        lexer_take(lexer);
    keyvalues_applies(lexer);
    while (is_further_value(parser)) {
        lexer_take(lexer);
        keyvalues_applies(lexer);
    }
}

static void read_key(Parser *parser, const Token *name, const SoundKey *key) {
    Lexer *lexer = parser->lexer;
    Token value;
    if (key->role == KEY_FLAG) {
        read_flag(parser, key->detail);
    } else if (!take_value(parser, name, &value)) {
        return;
    } else if (key->role == KEY_SAMPLE || key->role == KEY_SAMPLE_BLOCK) {
        add_sample(parser, &value, key->role == KEY_SAMPLE ? key->detail : DIALECT_SOURCE);
    } else if (key->role == KEY_LEADIN) {
        ARRAY_PUSH(parser->leadins,
                   (SoundFile){arena_string(parser->arena, value.text), lexer_place(lexer, &value)});
    } else if (key->role == KEY_DISTANT) {
        parser->def.distant = arena_string(parser->arena, value.text);
    } else if (key->role == KEY_SYNTH) {
        parser->def.synth = arena_string(parser->arena, str_trim(value.text));
        parser->def.synth_place = lexer_place(lexer, &value);
    } else if (key->role == KEY_NUMBER) {
        ARRAY_PUSH(parser->values,
                   (SoundValue){key->detail, name->text, value.text, lexer_place(lexer, &value)});
        if (key->detail == VALUE_MIN_DISTANCE || key->detail == VALUE_MAX_DISTANCE)
            parser->dialects |= 1U << DIALECT_DOOM3;
    } else if (key->role == KEY_WORDS) {
        for (unsigned taken = 1; taken < key->detail && is_on_same_line(lexer_peek(lexer)); taken++)
            lexer_take(lexer);
    }
}

typedef enum BlockKind {
    BLOCK_FOREIGN,  /* It has no samples, so it is something of another engine's. */
    BLOCK_INNER,    /* It has samples, but the soundDef around it goes on after it. */
    BLOCK_NEXT_DEF, /* The soundDef before it lacks its }. */
} BlockKind;

/* Judges the block just opened under an unknown key. */
static BlockKind judge_block(Parser *parser) {
    Lexer ahead = *parser->lexer;
    ahead.diagnostics = (DiagnosticSink){0};
    bool after_unknown_key = false, has_sample = false;
    int depth = 1;
    for (int i = 0; depth > 0 && i < LOOK_AHEAD; i++) {
        Token token = lexer_take(&ahead);
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        const SoundKey *key = find_key(parser, token.text);
        bool is_value = after_unknown_key && !token.starts_line;
        has_sample |= depth == 1 && (key ? key->role == KEY_SAMPLE || key->role == KEY_SAMPLE_BLOCK ||
                                               key->role == KEY_SYNTH
                                         : !is_value && sound_file_is_path(token.text));
        after_unknown_key = !key && token_is_text(&token);
    }
    if (!has_sample)
        return BLOCK_FOREIGN;
    const Token *after = lexer_peek(&ahead);
    bool goes_on = !depth && (after->kind == TOKEN_CLOSE || find_key(parser, after->text));
    return goes_on || !survey_of(parser)->unclosed_blocks ? BLOCK_INNER : BLOCK_NEXT_DEF;
}

/* A misspelt rndwave would otherwise be taken for the start of the next soundDef. */
static bool means_rndwave(const Parser *parser, const Token *name) {
    Suggestion suggestion = suggestion_for(name->text);
    suggestion_offer(&suggestion, str_of("rndwave"));
    if (suggestion_is_close(&suggestion))
        repeats_warn(parser->unknown_keys, name->text, "unknown-key", lexer_place(parser->lexer, name),
                     "unknown soundDef key '%.*s'; it is read as 'rndwave'", STR_ARGS(name->text));
    return suggestion_is_close(&suggestion);
}

/* Passes over the block just opened, unless it is the next soundDef. Returns whether it is. */
static bool skip_unless_next_def(Parser *parser, const Token *name, const SoundKey *key) {
    BlockKind kind = key ? BLOCK_FOREIGN : judge_block(parser);
    if (kind == BLOCK_INNER)
        repeats_warn(
            parser->unknown_keys, name->text, "unknown-key", lexer_place(parser->lexer, name),
            "unknown soundDef key '%.*s'; its block is passed over, and if that is a soundDef, a } is "
            "missing above it",
            STR_ARGS(name->text));
    if (kind != BLOCK_NEXT_DEF)
        lexer_skip_block(parser->lexer);
    return kind == BLOCK_NEXT_DEF;
}

/* Reads a word that is no key. */
static void read_word(Parser *parser, const Token *word, bool in_rndwave) {
    Lexer *lexer = parser->lexer;
    if (sound_file_is_path(word->text)) {
        add_sample(parser, word, in_rndwave ? DIALECT_SOURCE : DIALECT_DOOM3);
    } else if (in_rndwave && is_on_same_line(lexer_peek(lexer)) &&
               sound_file_is_path(lexer_peek(lexer)->text)) {
        Token value = lexer_take(lexer); /* Source does not look at the keys in a rndwave. */
        if (keyvalues_applies(lexer))
            add_sample(parser, &value, DIALECT_SOURCE);
    } else {
        skip_unknown_key(parser, word);
    }
}

/* Reads up to the closing brace. If that is missing and the next soundDef begins, returns true with its name
 * and its { taken, and says whether it applies. */
static bool read_body(Parser *parser, Token *next_name, bool *next_applies) {
    Lexer *lexer = parser->lexer;
    bool next_begins = false;
    size_t depth = 1;
    while (depth > 0 && !next_begins && lexer_peek(lexer)->kind != TOKEN_END) {
        Token token = lexer_take(lexer);
        if (!token_is_text(&token)) {
            if (token.kind == TOKEN_OPEN)
                report_error(lexer->diagnostics, "unexpected-brace", lexer_place(lexer, &token),
                             "this { has no key before it");
            depth = token.kind == TOKEN_OPEN ? depth + 1 : depth - 1;
            continue;
        }
        const SoundKey *key = find_key(parser, token.text);
        bool applies = keyvalues_applies(lexer);
        if (applies && key && key->is_ignored)
            parser->def.ignored_keys |= 1U << (key - sound_keys);
        if (lexer_accept(lexer, TOKEN_OPEN)) {
            if (applies && (key ? key->role == KEY_SAMPLE_BLOCK : means_rndwave(parser, &token))) {
                depth++;
            } else if (skip_unless_next_def(parser, &token, key)) {
                next_begins = true;
                *next_name = token;
                *next_applies = applies;
            }
        } else if (!applies) {
            if (key && key->role != KEY_FLAG && is_on_same_line(lexer_peek(lexer)))
                lexer_take(lexer);
        } else if (key) {
            read_key(parser, &token, key);
        } else {
            read_word(parser, &token, depth > 1);
        }
    }
    if (depth > 0)
        report_error(lexer->diagnostics, "missing-brace", parser->def.place,
                     "soundDef '%.200s' has no closing }", parser->def.name);
    return next_begins;
}

/* Quake 4's soundDefs look like Doom 3's, and many have no key that tells them apart, so the file decides. */
static SoundDialect doom3_or_quake4(Parser *parser) {
    const SoundSurvey *survey = survey_of(parser);
    if (!survey->has_quake4_key && survey->has_quake4_distances && !parser->has_told_of_guess)
        report_warning(
            parser->lexer->diagnostics, "guessed-dialect", parser->def.place,
            "this file's distances are too long for Doom 3's metres, so they are read as Quake 4's "
            "units; volumeDb for volume confirms it, and dist_min and dist_max are always units");
    parser->has_told_of_guess = true;
    return survey->has_quake4_key || survey->has_quake4_distances ? DIALECT_QUAKE4 : DIALECT_DOOM3;
}

static const SoundDef *finish_def(Parser *parser) {
    SoundDef *def = &parser->def;
    def->dialect = parser->dialects & 1U << DIALECT_DOOM3              ? doom3_or_quake4(parser)
                   : parser->dialects & 1U << DIALECT_SOURCE           ? DIALECT_SOURCE
                   : parser->dialects & 1U << DIALECT_NUCLIDE          ? DIALECT_NUCLIDE
                   : str_ends_with(str_of(def->place.file), ".sndshd") ? DIALECT_NUCLIDE
                                                                       : DIALECT_SOURCE;
    def->sample_count = parser->samples.count;
    if (def->sample_count)
        def->samples = arena_copy(parser->arena, parser->samples.items, def->sample_count, sizeof(SoundFile));
    def->leadin_count = parser->leadins.count;
    if (def->leadin_count)
        def->leadins = arena_copy(parser->arena, parser->leadins.items, def->leadin_count, sizeof(SoundFile));
    sound_values_apply(def, parser->values.items, parser->values.count, parser->lexer->diagnostics);
    return arena_copy(parser->arena, def, 1, sizeof *def);
}

/* Doom 3 lets a declaration of any kind stand in any of its files. Returns whether it passed over one. */
static bool skip_other_declaration(Lexer *lexer, const Token *kind) {
    static const char *const kinds[] = {"table", "material", "skin", "entityDef", "model", "fx", "particle"};
    for (size_t i = 0; is_on_same_line(lexer_peek(lexer)) && i < COUNT_OF(kinds); i++) {
        if (str_is(kind->text, kinds[i]) && names_block(lexer)) {
            lexer_take(lexer);
            lexer_take(lexer);
            return lexer_skip_block(lexer);
        }
    }
    return false;
}

/* Takes a name and its {. A run of anything else before them is reported as one mistake. Returns false at the
 * end of the text. */
static bool find_next_def(Lexer *lexer, Token *name, bool *applies) {
    for (bool reported = false; (*name = lexer_take(lexer)).kind != TOKEN_END; reported = true) {
        while (skip_other_declaration(lexer, name))
            *name = lexer_take(lexer);
        if (name->kind == TOKEN_END)
            break;
        /* Doom 3 lets the kind of declaration stand before its name. */
        if (str_is(name->text, "sound") && is_on_same_line(lexer_peek(lexer)))
            *name = lexer_take(lexer);
        *applies = keyvalues_applies(lexer);
        bool is_name = token_is_text(name);
        if (is_name && lexer_accept(lexer, TOKEN_OPEN) && !(reported && str_is(name->text, "rndwave")))
            return true;
        if (!reported)
            report_error(lexer->diagnostics, is_name ? "missing-brace" : "unexpected-brace",
                         lexer_place(lexer, name),
                         is_name ? "expected { after the soundDef's name '%.*s'"
                                 : "expected a soundDef's name, not %.*s",
                         STR_ARGS(name->text));
    }
    return false;
}

void sound_parser_read(Arena *arena, Lexer *lexer, Repeats *unknown_keys, SoundDefVisitor *visit,
                       void *user) {
    Parser parser = {.arena = arena, .lexer = lexer, .unknown_keys = unknown_keys, .start = *lexer};
    for (uint32_t i = 0; i < sound_key_count; i++)
        name_map_set(&parser.key_indices, str_of(sound_keys[i].name), i);
    Token name = {0};
    for (bool is_open = false, applies = true; is_open || find_next_def(lexer, &name, &applies);) {
        parser.def = (SoundDef){.name = arena_string(arena, str_trim(name.text)),
                                .place = lexer_place(lexer, &name),
                                .bundled = lexer->text.bundled};
        parser.dialects = 0;
        parser.samples.count = parser.leadins.count = parser.values.count = 0;
        bool is_wanted = applies;
        is_open = read_body(&parser, &name, &applies);
        if (is_wanted)
            visit(user, finish_def(&parser));
    }
    name_map_free(&parser.key_indices);
    ARRAY_FREE(parser.samples);
    ARRAY_FREE(parser.leadins);
    ARRAY_FREE(parser.values);
}
