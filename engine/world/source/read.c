#include "engine/world/source/reader.h"
#include "lib/core/report.h"

#include <stdarg.h>
#include <stdio.h>

/* No encoding of text has this many zero bytes in a row. A file that is given its size first has them. */
enum { UNWRITTEN_RUN = 8 };

void reader_refuse(Reader *reader, const char *code, Place place, const char *format, ...) {
    MapLoader *loader = reader->source->loader;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!loader->failed)
        report_error(loader->content->diagnostics, code, place, "%s", message);
    loader->failed = true;
}

/* A string or a comment that is still open has run to the end of the file. */
static void hear_lexer(void *context, const Diagnostic *diagnostic) {
    Reader *reader = context;
    if (str_starts_with(str_of(diagnostic->code), "unclosed"))
        reader_refuse(reader, "unfinished-map", diagnostic->place, "%s, so the file may be cut short",
                      diagnostic->message);
    else if (lexer_peek(&reader->lexer)->kind != TOKEN_END)
        source_warn(reader->source, diagnostic->code, diagnostic->place, "%s", diagnostic->message);
}

const Token *reader_peek(Reader *reader) {
    Lexer *lexer = &reader->lexer;
    while (lexer->next.kind == TOKEN_WORD && lexer->next.starts_line && lexer->next.text.text[0] == ';') {
        lexer->at += strcspn(lexer->at, "\n");
        lexer_take(lexer);
    }
    return lexer_peek(lexer);
}

static void take_key(Reader *reader, Place entity) {
    EntityKey key;
    if (!entity_text_take_key(&reader->source->loader->scratch, &reader->lexer, &key))
        return;
    if (reader->keys.count == ENTITY_KEY_LIMIT)
        reader_refuse(reader, "map-limit", entity, "this entity has more than the limit of %d keys",
                      ENTITY_KEY_LIMIT);
    ARRAY_PUSH(reader->keys, key);
}

static void take_entity(Reader *reader) {
    Source *source = reader->source;
    Token open = lexer_take(&reader->lexer);
    Place place = lexer_place(&reader->lexer, &open);
    if (source->entities.count == ENTITY_LIMIT)
        reader_refuse(reader, "map-limit", place, "the map has more than the limit of %d entities",
                      ENTITY_LIMIT);
    reader->keys.count = 0;
    for (const Token *next; !source->loader->failed && (next = reader_peek(reader))->kind != TOKEN_CLOSE;) {
        if (next->kind == TOKEN_END)
            reader_refuse(reader, "unfinished-map", place,
                          "the file is cut short, or a } is missing: it ends within this entity");
        else if (next->kind == TOKEN_OPEN)
            reader_take_shape(reader);
        else if (next->kind == TOKEN_WORD && next->text.text[0] == '(')
            reader_refuse(reader, "bad-map", lexer_place(&reader->lexer, next),
                          "this side is in no brush: a { is missing before it");
        else
            take_key(reader, place);
    }
    lexer_take(&reader->lexer);
    const EntityKey *keys =
        arena_copy(&source->loader->scratch, reader->keys.items, reader->keys.count, sizeof *keys);
    ARRAY_PUSH(source->entities, (SourceEntity){{keys, reader->keys.count, place}, .model = NO_MODEL_NUMBER});
}

/* Returns what kind of file starts with this word, or NULL. */
static const char *foreign_kind(Str word) {
    static const char *const kinds[][2] = {{"versioninfo", "a VMF file of Source's Hammer"},
                                           {"world", "a VMF file of Source's Hammer"},
                                           {"version", "a Doom 3 or Quake 4 map"},
                                           {"iwmap", "a Call of Duty map"},
                                           {"JHMF", "J.A.C.K.'s own JMF file"},
                                           {"IBSP", "a compiled map"},
                                           {"BSP2", "a compiled map"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (str_starts_with(word, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

static bool has_unwritten_part(const ContentFile *file) {
    const uint8_t *end = file->bytes + file->size;
    for (const uint8_t *at = file->bytes; (at = memchr(at, 0, (size_t)(end - at))); at++)
        if (end - at >= UNWRITTEN_RUN && memcmp(at, (uint8_t[UNWRITTEN_RUN]){0}, UNWRITTEN_RUN) == 0)
            return true;
    return false;
}

static void check_kind(Reader *reader) {
    const ContentFile *file = reader->source->loader->file;
    const Token *first = reader_peek(reader);
    const char *kind = first->kind == TOKEN_WORD ? foreign_kind(first->text) : NULL;
    if (file->size >= 8 && memcmp(file->bytes + 4, "RMF", 3) == 0)
        kind = "Hammer's own RMF file";
    else if (file->size >= 8 && (read_u32(file->bytes) == 29 || read_u32(file->bytes) == 30))
        kind = "a compiled map";
    if (kind)
        reader_refuse(reader, "unknown-map-format", place_in(file->shown),
                      "this is %s; Scuff reads .map files in Quake's, Valve 220 and Quake 3's forms", kind);
    else if (has_unwritten_part(file))
        reader_refuse(reader, "unfinished-map", place_in(file->shown),
                      "the file is not all written, or is not text: it has a run of zero bytes");
}

/* Editors write "// entity 12" before each entity, so a file that ends with that, or part of it, is cut. */
static bool ends_by_announcing_an_entity(Text text) {
    Str all = str_trim((Str){text.characters, text.length});
    size_t start = all.length;
    while (start && all.text[start - 1] != '\n')
        start--;
    Str last = str_after(all, start), usual = str_of("// entity ");
    if (last.length <= usual.length)
        return last.length && str_equal(last, (Str){usual.text, last.length});
    return str_starts_with(last, usual.text) && str_to_double(str_after(last, usual.length), &(double){0});
}

static void check_whole(Reader *reader) {
    const Source *source = reader->source;
    Place file = place_in(source->text.file);
    if (!source->entities.count)
        reader_refuse(reader, "unfinished-map", file, "the file is empty%s",
                      source->text.length ? ", but for comments and spaces" : "");
    else if (ends_by_announcing_an_entity(source->text))
        reader_refuse(reader, "unfinished-map", file,
                      "the file is cut short: its last line is the comment before an entity");
    else if (!text_equal(entity_keys_text(&source->entities.items[0].keys, "classname"), "worldspawn"))
        reader_refuse(reader, "bad-map", source->entities.items[0].keys.place,
                      "the first entity must be the worldspawn");
}

void source_read(Source *source) {
    MapLoader *loader = source->loader;
    if (!text_decode_file(&loader->scratch, loader->file, loader->content->diagnostics, &source->text)) {
        loader->failed = true;
        return;
    }
    Reader reader = {.source = source};
    reader.lexer = lexer_begin(source->text, LEX_LONG_STRINGS, (DiagnosticSink){&reader, hear_lexer});
    check_kind(&reader);
    for (const Token *next; !loader->failed && (next = reader_peek(&reader))->kind != TOKEN_END;) {
        if (next->kind == TOKEN_OPEN)
            take_entity(&reader);
        else
            reader_refuse(&reader, "bad-map", lexer_place(&reader.lexer, next),
                          "expected the { of an entity, not '%.*s'", STR_ARGS(next->text));
    }
    check_whole(&reader);
    ARRAY_FREE(reader.keys);
}
