#include "client/effect_script.h"

#include "client/effect_keys.h"
#include "lib/core/report.h"

#define BUNDLED_FILE "particles/impact.cfg"

typedef struct Reader {
    EffectLibrary *library;
    const Content *content;
    Lexer lexer;
    Str prefix; /* This is the FILE of FILE.NAME. */
} Reader;

static bool starts_effect(const Token *token) {
    return token->kind == TOKEN_WORD && str_is(token->text, "r_part");
}

/* Returns false if the block is not closed. */
static bool read_keys(Reader *reader, LayerDraft *draft) {
    Lexer *lexer = &reader->lexer;
    while (!lexer_accept(lexer, TOKEN_CLOSE)) {
        const Token *next = lexer_peek(lexer);
        if (next->kind == TOKEN_END || starts_effect(next))
            return false;
        Token words[EFFECT_LINE_WORDS] = {lexer_take(lexer)};
        if (words[0].kind == TOKEN_OPEN) {
            lexer_skip_block(lexer); /* This skips the body of a `shader`. */
        } else if (token_is_text(&words[0])) {
            size_t count = 1 + lexer_take_line(lexer, words + 1, EFFECT_LINE_WORDS - 1);
            layer_draft_apply(draft, &reader->library->arena, lexer, words,
                              count < EFFECT_LINE_WORDS ? count : EFFECT_LINE_WORDS);
        }
    }
    return true;
}

static void add_layer(Reader *reader, Str name, EffectLayer layer, Place place) {
    EffectLibrary *library = reader->library;
    if (library->layers.count >= LIBRARY_LAYER_LIMIT) {
        report_error(reader->lexer.diagnostics, "limit", place_in(place.file),
                     "the particle files have more than the limit of %d r_part blocks", LIBRARY_LAYER_LIMIT);
        return;
    }
    bool is_addition = str_starts_with(name, "+");
    name = str_after(name, is_addition);
    bool names_its_file = memchr(name.text, '.', name.length) != NULL;
    const char *full =
        names_its_file ? arena_string(&library->arena, name)
                       : arena_format(&library->arena, "%.*s.%.*s", STR_ARGS(reader->prefix), STR_ARGS(name));
    layer.previous = is_addition ? name_map_get(&library->last_layers, str_of(full)) : NOT_FOUND;
    layer.depth = layer.previous == NOT_FOUND ? 0 : library->layers.items[layer.previous].depth + 1;
    if (layer.depth >= EFFECT_LAYER_LIMIT) {
        report_error(reader->lexer.diagnostics, "limit", place, "'%s' has more than the limit of %d layers",
                     full, EFFECT_LAYER_LIMIT);
        return;
    }
    name_map_set(&library->last_layers, str_of(full), (uint32_t)library->layers.count);
    ARRAY_PUSH(library->layers, layer);
}

static void read_effect(Reader *reader, Place place) {
    Lexer *lexer = &reader->lexer;
    Token words[2];
    size_t count = lexer_take_line(lexer, words, COUNT_OF(words));
    bool is_namespace = count == 2 && str_is(words[0].text, "namespace");
    if (is_namespace && words[1].text.length > NAMESPACE_LIMIT) {
        report_error(lexer->diagnostics, "limit", place, "the namespace is longer than the limit of %d bytes",
                     NAMESPACE_LIMIT);
        return;
    }
    if (is_namespace) {
        reader->prefix = words[1].text;
        return;
    }
    if (count == 0 || !lexer_accept(lexer, TOKEN_OPEN)) {
        report_error(lexer->diagnostics, "syntax", place, "r_part needs a name, and then a block in { }");
        return;
    }
    LayerDraft draft = layer_draft_begin();
    if (!read_keys(reader, &draft))
        report_error(lexer->diagnostics, "syntax", place, "the effect '%.*s' lacks its closing }",
                     STR_ARGS(words[0].text));
    add_layer(reader, words[0].text, layer_draft_finish(&draft, lexer->diagnostics, place), place);
}

/* In FTE the file is a console script. Here its other commands are passed over, and never run. */
static void read_text(Reader *reader, const char *path, Text text) {
    reader->lexer = lexer_begin(text, LEX_SEMICOLONS, reader->content->diagnostics);
    reader->prefix = str_without_extension(str_file_name(str_of(path)));
    Lexer *lexer = &reader->lexer;
    while (lexer_peek(lexer)->kind != TOKEN_END) {
        Token token = lexer_take(lexer);
        Place place = lexer_place(lexer, &token);
        if (starts_effect(&token))
            read_effect(reader, place);
        else if (token.kind == TOKEN_OPEN)
            lexer_skip_block(lexer);
        else if (token.kind == TOKEN_CLOSE)
            report_error(lexer->diagnostics, "syntax", place, "this } closes nothing");
        else
            lexer_take_line(lexer, &token, 1);
    }
}

static void read_file(Reader *reader, const char *path, ContentScope scope) {
    Arena arena = {0};
    Text text;
    if (text_load(&arena, reader->content, path, scope, &text) &&
        !(scope == CONTENT_ALL && text.bundled && text_equal(path, BUNDLED_FILE)))
        read_text(reader, path, text);
    arena_free(&arena);
}

static void visit_file(void *user, const char *path) {
    read_file(user, path, CONTENT_ALL);
}

EffectLibrary effect_library_load(const Content *content) {
    EffectLibrary library = {0};
    Reader reader = {.library = &library, .content = content};
    read_file(&reader, BUNDLED_FILE, CONTENT_BUNDLED);
    content->list(content->context, "particles/*.cfg", CONTENT_ALL, visit_file, &reader);
    return library;
}

void effect_library_free(EffectLibrary *library) {
    ARRAY_FREE(library->layers);
    name_map_free(&library->last_layers);
    arena_free(&library->arena);
}
