#include "lib/core/diagnostic_log.h"

#include "lib/core/report.h"
#include "lib/core/text.h"

enum { SHOWN_OF_A_KIND = 5, LONGEST_LINE = 4096 };

/* Names from a stranger's files must not be able to steer the terminal. */
static void mask_controls(char *line) {
    for (size_t at = 0, end = strlen(line), length; at < end; at += length) {
        uint32_t code = 0;
        length = utf8_read(line + at, end - at, &code);
        length += !length;
        if (is_control_character(code))
            memset(line + at, '?', length);
    }
}

void diagnostic_format(const Diagnostic *diagnostic, char *line, size_t size) {
    const char *severity = diagnostic->severity == SEVERITY_ERROR ? "error" : "warning";
    Place place = diagnostic->place;
    if (place.file && place.line > 0)
        snprintf(line, size, "%s:%d:%d: %s: %s", place.file, place.line, place.column > 0 ? place.column : 1,
                 severity, diagnostic->message);
    else
        snprintf(line, size, "%s: %s: %s", place.file ? place.file : "scuff", severity, diagnostic->message);
    mask_controls(line);
}

void diagnostic_print_note(const char *text) {
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "scuff: note: %s", text);
    mask_controls(line);
    fprintf(stderr, "%s\n", line);
}

static void print_diagnostic(void *stream, const Diagnostic *diagnostic) {
    char line[LONGEST_LINE];
    diagnostic_format(diagnostic, line, sizeof line);
    fprintf(stream, "%s\n", line);
}

DiagnosticSink diagnostic_printer(FILE *stream) {
    return (DiagnosticSink){stream, print_diagnostic};
}

static void add(void *context, const Diagnostic *diagnostic) {
    DiagnosticLog *log = context;
    char line[LONGEST_LINE];
    diagnostic_format(diagnostic, line, sizeof line);
    log->seen.exact = true;
    if (name_map_get(&log->seen, str_of(line)) != NOT_FOUND)
        return;
    *(diagnostic->severity == SEVERITY_ERROR ? &log->errors : &log->warnings) += 1;
    if (log->entries.count == DIAGNOSTIC_LOG_LIMIT)
        return;
    name_map_set(&log->seen, str_of(arena_string(&log->arena, str_of(line))), 0);
    Diagnostic copy = *diagnostic;
    if (log->entries.count == DIAGNOSTIC_LOG_LIMIT - 1) {
        snprintf(line, sizeof line, "further mistakes are not listed: the limit is %d", DIAGNOSTIC_LOG_LIMIT);
        copy = (Diagnostic){diagnostic->severity, "limit", {0}, line};
    }
    copy.code = arena_string(&log->arena, str_of(copy.code));
    copy.message = arena_string(&log->arena, str_of(copy.message));
    copy.place.file = copy.place.file ? arena_string(&log->arena, str_of(copy.place.file)) : NULL;
    ARRAY_PUSH(log->entries, copy);
}

DiagnosticSink diagnostic_log_sink(DiagnosticLog *log) {
    return (DiagnosticSink){log, add};
}

void diagnostic_log_free(DiagnosticLog *log) {
    ARRAY_FREE(log->entries);
    name_map_free(&log->seen);
    arena_free(&log->arena);
    *log = (DiagnosticLog){0};
}

typedef struct Kind {
    const Diagnostic *first;
    size_t count;
} Kind;

void diagnostic_log_show(DiagnosticLog *log, DiagnosticSink to) {
    if (!to.report || log->shown == log->entries.count)
        return;
    Arena keys = {0};
    NameMap indices = {0};
    Kind *kinds = ARENA_NEW(&keys, Kind, log->entries.count - log->shown);
    uint32_t kind_count = 0;
    for (; log->shown < log->entries.count; log->shown++) {
        const Diagnostic *entry = &log->entries.items[log->shown];
        const char *key =
            arena_format(&keys, "%s %s", entry->code, entry->place.file ? entry->place.file : "");
        uint32_t *index = name_map_slot(&indices, str_of(key));
        if (*index == NOT_FOUND)
            kinds[ *index = kind_count++].first = entry;
        if (++kinds[*index].count <= SHOWN_OF_A_KIND)
            to.report(to.context, entry);
    }
    for (uint32_t i = 0; i < kind_count; i++) {
        if (kinds[i].count <= SHOWN_OF_A_KIND)
            continue;
        Diagnostic rest = *kinds[i].first;
        rest.place = place_in(rest.place.file);
        rest.message = arena_format(&keys, "%zu more of this kind (%s); `scuff check` lists them",
                                    kinds[i].count - SHOWN_OF_A_KIND, rest.code);
        to.report(to.context, &rest);
    }
    name_map_free(&indices);
    arena_free(&keys);
}
