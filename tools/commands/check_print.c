#include "tools/commands/check_print.h"

#include "lib/core/report.h"
#include "lib/formats/json.h"
#include "tools/commands/output.h"

/* For one kind of diagnostic in one file, this many warnings or errors are shown in full. The rest share one
 * line, which names at most NAMED_IN_A_GROUP of them. */
enum { WARNINGS_IN_FULL = 8, ERRORS_IN_FULL = 50, NAMED_IN_A_GROUP = 40 };

typedef struct Ranked {
    const Diagnostic *diagnostic;
    uint32_t file; /* Files are ranked as they were first met. */
} Ranked;

typedef struct DiagnosticGroup {
    const Diagnostic *first;
    size_t count, hidden;
    const char *names;
} DiagnosticGroup;

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    if (a->diagnostic->place.line != b->diagnostic->place.line)
        return a->diagnostic->place.line < b->diagnostic->place.line ? -1 : 1;
    return (a->diagnostic > b->diagnostic) - (a->diagnostic < b->diagnostic);
}

static Ranked *in_order(const DiagnosticLog *log) {
    Ranked *ranked = NEW_ARRAY(Ranked, log->entries.count);
    NameMap files = {.exact = true};
    for (size_t i = 0; i < log->entries.count; i++) {
        const Diagnostic *diagnostic = &log->entries.items[i];
        uint32_t *rank = name_map_slot(&files, str_of(diagnostic->place.file ? diagnostic->place.file : ""));
        *rank = *rank == NOT_FOUND ? (uint32_t)i : *rank;
        ranked[i] = (Ranked){diagnostic, *rank};
    }
    name_map_free(&files);
    qsort(ranked, log->entries.count, sizeof *ranked, compare_ranked);
    return ranked;
}

static void print_line(const Diagnostic *diagnostic) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    printer.report(printer.context, diagnostic);
}

/* A message quotes its subject first; one that quotes nothing is known by its line. */
static void add_to_group(Arena *arena, DiagnosticGroup *group, const Diagnostic *diagnostic) {
    if (group->hidden++ >= NAMED_IN_A_GROUP)
        return;
    const char *open = strstr(diagnostic->message, " '");
    open = diagnostic->message[0] == '\'' ? diagnostic->message : open ? open + 1 : NULL;
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    Str subject = close ? (Str){open, (size_t)(close + 1 - open)} : str_of("");
    const char *line = diagnostic->place.line
                           ? arena_format(arena, close ? " (%d)" : "line %d", diagnostic->place.line)
                           : "";
    group->names =
        arena_format(arena, "%s%s%.*s%s", group->names, *group->names ? ", " : "", STR_ARGS(subject), line);
}

static void print_group(Arena *arena, const DiagnosticGroup *group) {
    Diagnostic rest = *group->first;
    rest.place = place_in(rest.place.file);
    rest.message =
        arena_format(arena, "%zu more of this kind (%s): %s%s", group->hidden, rest.code, group->names,
                     group->hidden > NAMED_IN_A_GROUP ? "...; --json lists them all" : "");
    print_line(&rest);
}

static void print_file(const Ranked *ranked, size_t count, Excerpts *excerpts, Files *files) {
    Arena arena = {0};
    NameMap indices = {0};
    DiagnosticGroup *groups = ARENA_NEW(&arena, DiagnosticGroup, count);
    uint32_t group_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Diagnostic *diagnostic = ranked[i].diagnostic;
        uint32_t *index = name_map_slot(&indices, str_of(diagnostic->code));
        if (*index == NOT_FOUND) {
            *index = group_count++;
            groups[*index] = (DiagnosticGroup){diagnostic, .names = ""};
        }
        DiagnosticGroup *group = &groups[*index];
        if (group->count++ >= (diagnostic->severity == SEVERITY_ERROR ? ERRORS_IN_FULL : WARNINGS_IN_FULL)) {
            add_to_group(&arena, group, diagnostic);
            continue;
        }
        print_line(diagnostic);
        if (files)
            excerpts_print(excerpts, files, diagnostic->place, stderr);
    }
    for (size_t i = 0; i < group_count; i++)
        if (groups[i].hidden)
            print_group(&arena, &groups[i]);
    name_map_free(&indices);
    arena_free(&arena);
}

void check_print_text(const DiagnosticLog *log, Excerpts *excerpts, Files *files) {
    Ranked *ranked = in_order(log);
    for (size_t start = 0, end = 0; start < log->entries.count; start = end) {
        while (end < log->entries.count && ranked[end].file == ranked[start].file)
            end++;
        print_file(ranked + start, end - start, excerpts, files);
    }
    free(ranked);
}

void check_print_json(const DiagnosticLog *log, const IgnoredKeys *ignored, const UnknownClasses *unknown) {
    Ranked *ranked = in_order(log);
    fputs("{\"diagnostics\": [", stdout);
    for (size_t i = 0; i < log->entries.count; i++) {
        const Diagnostic *diagnostic = ranked[i].diagnostic;
        json_next_line(stdout, i);
        fputs("{\"file\": ", stdout);
        json_text(stdout, diagnostic->place.file ? diagnostic->place.file : "");
        printf(", \"line\": %d, \"column\": %d, \"severity\": \"%s\", \"code\": ", diagnostic->place.line,
               diagnostic->place.column, diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
        json_text(stdout, diagnostic->code);
        json_next_key(stdout, "message");
        json_text(stdout, diagnostic->message);
        putchar('}');
    }
    fputs("\n], \"ignored_keys\": ", stdout);
    ignored_keys_print_json(ignored);
    json_next_key(stdout, "unknown_classes");
    unknown_classes_print_json(unknown);
    printf(", \"errors\": %zu, \"warnings\": %zu}\n", log->errors, log->warnings);
    free(ranked);
}
