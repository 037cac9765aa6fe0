#include "tools/commands/excerpts.h"

#include "lib/core/text.h"
#include "tools/commands/output.h"

enum { SHOWN_BEFORE = 70, SHOWN_AFTER = 50 }; /* This many characters show on each side of the caret. */

static void add_source(Excerpts *excerpts, const char *file, const char *text) {
    excerpts->indices.exact = true;
    name_map_set(&excerpts->indices, str_of(arena_string(&excerpts->arena, str_of(file))),
                 (uint32_t)excerpts->sources.count);
    ARRAY_PUSH(excerpts->sources, (SourceText){text, text, 1});
}

void excerpts_add(Excerpts *excerpts, const char *file, const char *text) {
    add_source(excerpts, file, arena_string(&excerpts->arena, str_of(text)));
}

/* Releases the file. */
static void add_file(Excerpts *excerpts, const char *shown, ContentFile *file) {
    bool is_text = file->bytes && file->size <= TEXT_SIZE_LIMIT;
    add_source(excerpts, shown,
               is_text ? text_decode(&excerpts->arena, file->bytes, file->size, shown).characters : NULL);
    files_release(file);
}

void excerpts_add_path(Excerpts *excerpts, const char *path) {
    ContentFile file;
    if (files_read_path(path, (DiagnosticSink){0}, &file))
        add_file(excerpts, path, &file);
}

static SourceText *source_of(Excerpts *excerpts, Files *files, const char *shown) {
    uint32_t index = name_map_get(&excerpts->indices, str_of(shown));
    if (index != NOT_FOUND)
        return &excerpts->sources.items[index];
    ContentFile file;
    files_read_shown(files, shown, &file);
    add_file(excerpts, shown, &file);
    return &ARRAY_LAST(excerpts->sources);
}

static const char *find_line(SourceText *source, int line) {
    if (line < source->line)
        *source = (SourceText){source->text, source->text, 1};
    for (const char *end; source->line < line && (end = strchr(source->at, '\n')); source->line++)
        source->at = end + 1;
    return source->line == line ? source->at : NULL;
}

/* Stops at the line's end. */
static const char *skip_characters(const char *at, int count) {
    for (; count > 0 && *at && *at != '\n'; count--)
        for (at++; (*at & 0xC0) == 0x80;)
            at++;
    return at;
}

void excerpts_print(Excerpts *excerpts, Files *files, Place place, FILE *out) {
    SourceText *source = place.file && place.line > 0 ? source_of(excerpts, files, place.file) : NULL;
    const char *line = source && source->text ? find_line(source, place.line) : NULL;
    if (!line)
        return;
    int hidden = place.column > SHOWN_BEFORE ? place.column - SHOWN_BEFORE : 0;
    const char *start = skip_characters(line, hidden);
    const char *caret = skip_characters(start, place.column - 1 - hidden);
    fprintf(out, "%6d | ", place.line);
    print_plain(out, (Str){start, (size_t)(skip_characters(caret, SHOWN_AFTER) - start)});
    fputs("\n       | ", out);
    for (const char *at = start; at < caret; at = skip_characters(at, 1))
        fputc(*at == '\t' ? '\t' : ' ', out);
    fputs("^\n", out);
}

void excerpts_free(Excerpts *excerpts) {
    ARRAY_FREE(excerpts->sources);
    name_map_free(&excerpts->indices);
    arena_free(&excerpts->arena);
}
