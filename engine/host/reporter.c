#include "engine/host/reporter.h"

static void pass_on(DiagnosticSink sink, const Diagnostic *diagnostic) {
    if (sink.report)
        sink.report(sink.context, diagnostic);
}

static void route(void *context, const Diagnostic *diagnostic) {
    Reporter *reporter = context;
    pass_on(reporter->all, diagnostic);
    pass_on(diagnostic_log_sink(reporter->on_trial ? &reporter->trial : &reporter->known), diagnostic);
}

DiagnosticSink reporter_sink(Reporter *reporter) {
    return (DiagnosticSink){reporter, route};
}

void reporter_free(Reporter *reporter) {
    diagnostic_log_free(&reporter->known);
    diagnostic_log_free(&reporter->trial);
}

void reporter_flush(Reporter *reporter) {
    diagnostic_log_show(&reporter->known, reporter->shown);
}

void reporter_begin_trial(Reporter *reporter) {
    reporter_flush(reporter);
    reporter->on_trial = true;
}

static void end_trial(Reporter *reporter, bool keep) {
    reporter->on_trial = false;
    diagnostic_log_free(keep ? &reporter->known : &reporter->trial);
    if (keep) {
        reporter->known = reporter->trial;
        reporter->known.shown = reporter->known.entries.count;
        reporter->trial = (DiagnosticLog){0};
    }
}

void reporter_end_map_trial(Reporter *reporter, bool loaded) {
    diagnostic_log_show(&reporter->trial, reporter->shown);
    end_trial(reporter, loaded);
}

/* The line is left out, since an edit above an old mistake moves it. */
static uint32_t *times_known(NameMap *counts, Arena *keys, const Diagnostic *diagnostic) {
    const char *file = diagnostic->place.file ? diagnostic->place.file : "";
    uint32_t *count = name_map_slot(counts, str_of(arena_format(keys, "%s %s", file, diagnostic->message)));
    *count = *count == NOT_FOUND ? 0 : *count;
    return count;
}

/* The renderer warns of missing textures after a reload, and would otherwise be heard after each. */
static void keep_warnings_of_whole_files(Reporter *reporter) {
    for (size_t i = 0; i < reporter->known.entries.count; i++) {
        const Diagnostic *known = &reporter->known.entries.items[i];
        if (known->severity == SEVERITY_WARNING && known->place.file && !known->place.line)
            pass_on(diagnostic_log_sink(&reporter->trial), known);
    }
}

bool reporter_end_script_trial(Reporter *reporter) {
    Arena keys = {0};
    NameMap counts = {0};
    DiagnosticLog fresh = {0};
    for (size_t i = 0; i < reporter->known.entries.count; i++)
        ++*times_known(&counts, &keys, &reporter->known.entries.items[i]);
    for (size_t i = 0; i < reporter->trial.entries.count; i++) {
        const Diagnostic *diagnostic = &reporter->trial.entries.items[i];
        uint32_t *count = times_known(&counts, &keys, diagnostic);
        if (*count)
            --*count;
        else
            pass_on(diagnostic_log_sink(&fresh), diagnostic);
    }
    bool clean = fresh.errors == 0;
    diagnostic_log_show(&fresh, reporter->shown);
    diagnostic_log_free(&fresh);
    name_map_free(&counts);
    arena_free(&keys);
    if (clean)
        keep_warnings_of_whole_files(reporter);
    end_trial(reporter, clean);
    return clean;
}
