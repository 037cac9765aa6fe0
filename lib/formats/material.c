#include "lib/formats/material.h"

#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/core/report.h"

/* A map may name one material thousands of times, so each is read once. */
typedef struct Source {
    Lexer body;               /* It stands just after the block's {. */
    const Material *material; /* This is NULL until it is asked for. */
} Source;

struct MaterialLibrary {
    const Content *content;
    Arena arena;
    NameMap shader_indices,
        mat_indices; /* These map shader names and files' paths to indices in `sources`. */
    ARRAY(Source) sources;
};

/* Quake 3 lets faults in a shader pass, and shipped games have them, so here they are only warnings. */
static void report_as_warning(void *context, const Diagnostic *diagnostic) {
    const MaterialLibrary *library = context;
    report_warning(library->content->diagnostics, diagnostic->code, diagnostic->place, "%s",
                   diagnostic->message);
}

static Lexer begin(MaterialLibrary *library, Text text) {
    return lexer_begin(text, LEX_PATH_WORDS, (DiagnosticSink){library, report_as_warning});
}

/* Passes over a shader's body. A path with a { after it is the next shader's name: a } is missing. */
static bool skip_body(Lexer *lexer) {
    for (int depth = 1; depth > 0;) {
        const Token *next = lexer_peek(lexer);
        if (next->kind == TOKEN_END)
            return false;
        if (next->starts_line && str_starts_with(next->text, "textures/")) {
            Lexer ahead = *lexer;
            lexer_take(&ahead);
            if (lexer_peek(&ahead)->kind == TOKEN_OPEN)
                return false;
        }
        TokenKind kind = lexer_take(lexer).kind;
        depth += (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
    }
    return true;
}

static uint32_t add_source(MaterialLibrary *library, Lexer body) {
    ARRAY_PUSH(library->sources, (Source){body, NULL});
    return (uint32_t)library->sources.count - 1;
}

static void index_shader_file(void *user, const char *path) {
    MaterialLibrary *library = user;
    Text text;
    if (!text_load(&library->arena, library->content, path, CONTENT_ALL, &text))
        return;
    Lexer lexer = begin(library, text);
    for (Token name; (name = lexer_take(&lexer)).kind != TOKEN_END;) {
        if (name.kind == TOKEN_OPEN)
            skip_body(&lexer);
        if (!token_is_text(&name) || !lexer_accept(&lexer, TOKEN_OPEN))
            continue;
        /* As in Quake 3, a later file's shader hides an earlier file's, but in one file the first counts. */
        uint32_t *index = name_map_slot(&library->shader_indices, str_without_extension(name.text));
        if (*index == NOT_FOUND || library->sources.items[*index].body.text.file != text.file)
            *index = add_source(library, lexer);
        if (!skip_body(&lexer))
            report_error(lexer.diagnostics, "missing-brace", lexer_place(&lexer, &name),
                         "the shader '%.*s' has no closing }", STR_ARGS(name.text));
    }
}

MaterialLibrary *material_library_open(const Content *content) {
    MaterialLibrary *library = NEW(MaterialLibrary);
    library->content = content;
    content->list(content->context, "scripts/*.shader", CONTENT_ALL, index_shader_file, library);
    return library;
}

void material_library_close(MaterialLibrary *library) {
    if (!library)
        return;
    ARRAY_FREE(library->sources);
    name_map_free(&library->mat_indices);
    name_map_free(&library->shader_indices);
    arena_free(&library->arena);
    memory_free(library);
}

static bool is_surfaceprop(Str word) {
    return str_is(word, "surfaceprop") || str_is(word, "$surfaceprop");
}

/* On a line that holds several statements, these keywords start the next one. */
static bool starts_statement(const Token *token) {
    return is_surfaceprop(token->text) || str_is(token->text, "surfaceparm");
}

static MaterialLine read_line(Arena *arena, Lexer *lexer, const Token *first, int stage) {
    Str words[MATERIAL_LINE_WORDS] = {first->text};
    size_t count = 1;
    for (const Token *next = lexer_peek(lexer);
         token_is_text(next) && !next->starts_line && !starts_statement(next);) {
        Str word = lexer_take(lexer).text;
        if (count < MATERIAL_LINE_WORDS)
            words[count++] = word;
    }
    return (MaterialLine){stage, arena_copy(arena, words, count, sizeof(Str)), count,
                          lexer_place(lexer, first)};
}

/* Reads from after the outer {. */
static const Material *read_body(Arena *arena, Lexer lexer) {
    Lexer end = lexer;
    end.diagnostics = (DiagnosticSink){0};
    skip_body(&end);
    Material *material = ARENA_NEW(arena, Material, 1);
    ARRAY(MaterialLine) lines = {0};
    for (int depth = 1; lexer_peek(&lexer)->text.text < lexer_peek(&end)->text.text;) {
        Token token = lexer_take(&lexer);
        material->stage_count += token.kind == TOKEN_OPEN && depth == 1;
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        if (token_is_text(&token))
            ARRAY_PUSH(lines, read_line(arena, &lexer, &token, depth > 1 ? material->stage_count : 0));
    }
    material->lines = arena_copy(arena, lines.items, lines.count, sizeof(MaterialLine));
    material->count = lines.count;
    ARRAY_FREE(lines);
    return material;
}

static uint32_t index_mat_file(MaterialLibrary *library, const char *path) {
    Text text;
    if (!text_load(&library->arena, library->content, path, CONTENT_ALL, &text))
        return NOT_FOUND;
    Lexer lexer = begin(library, text);
    while (token_is_text(lexer_peek(&lexer))) /* A name before the { is allowed. */
        lexer_take(&lexer);
    if (lexer_accept(&lexer, TOKEN_OPEN))
        return add_source(library, lexer);
    report_warning(library->content->diagnostics, "missing-brace", (Place){text.file, 1, 1},
                   "a material needs { and } around its lines");
    return NOT_FOUND;
}

static uint32_t find_file(MaterialLibrary *library, const char *folder, const char *name,
                          const char *extension) {
    const char *path = arena_format(&library->arena, "%s%s%s", folder, name, extension);
    size_t known = library->mat_indices.count;
    uint32_t *index = name_map_slot(&library->mat_indices, str_of(path));
    if (library->mat_indices.count > known)
        *index = index_mat_file(library, path);
    return *index;
}

static const Material *material_at(MaterialLibrary *library, uint32_t index) {
    if (index == NOT_FOUND)
        return NULL;
    Source *source = &library->sources.items[index];
    if (!source->material)
        source->material = read_body(&library->arena, source->body);
    return source->material;
}

static const char *without_folder(const char *texture) {
    return texture + (str_starts_with(str_of(texture), "textures/") ? strlen("textures/") : 0);
}

const Material *material_find(MaterialLibrary *library, const char *texture) {
    const char *bare = without_folder(texture);
    uint32_t index = find_file(library, "textures/", bare, ".mat");
    if (index == NOT_FOUND && bare == texture && strchr(texture, '/'))
        index = find_file(library, "", texture, ".mat");
    if (index == NOT_FOUND)
        index = name_map_get(&library->shader_indices, str_without_extension(str_of(texture)));
    if (index == NOT_FOUND)
        index = name_map_get(&library->shader_indices,
                             str_of(arena_format(&library->arena, "textures/%s", bare)));
    return material_at(library, index);
}

static const MaterialLine *last_surfaceprop(const Material *material) {
    for (size_t i = material ? material->count : 0; i-- > 0;)
        if (material->lines[i].count > 1 && is_surfaceprop(material->lines[i].words[0]))
            return &material->lines[i];
    return NULL;
}

const MaterialLine *material_surfaceprop(MaterialLibrary *library, const char *texture) {
    const MaterialLine *line = last_surfaceprop(material_find(library, texture));
    const char *bare = without_folder(texture);
    if (!line)
        line = last_surfaceprop(material_at(library, find_file(library, "materials/", texture, ".vmt")));
    if (!line && bare != texture)
        line = last_surfaceprop(material_at(library, find_file(library, "materials/", bare, ".vmt")));
    return line;
}
