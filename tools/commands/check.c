/* `scuff check`: starts the real game on each map, so that it reports whatever playing would, and more. */
#include "engine/audio/sound_check.h"
#include "engine/host/session.h"
#include "lib/core/map_path.h"
#include "lib/core/model_path.h"
#include "lib/sound_defs/sound_defs.h"
#include "tools/commands/check_ambience.h"
#include "tools/commands/check_effects.h"
#include "tools/commands/check_entities.h"
#include "tools/commands/check_ignored.h"
#include "tools/commands/check_letters.h"
#include "tools/commands/check_models.h"
#include "tools/commands/check_print.h"
#include "tools/commands/check_source.h"
#include "tools/commands/output.h"
#include "tools/commands/stage.h"
#include "tools/commands/tools.h"

enum { MISSING_SAMPLE_EXAMPLES = 2 };

/* The game warns of each soundDef whose samples are missing. Once one warning has summed up a script's, only
 * a few of those are let through, as examples of what plays instead. */
typedef struct Findings {
    DiagnosticLog log;
    NameMap examples; /* This counts the examples for each script that has been summed up. */
    bool is_summing_up;
    IgnoredKeys ignored;
    UnknownClasses unknown;
} Findings;

static void collect(void *context, const Diagnostic *diagnostic) {
    Findings *findings = context;
    if (diagnostic->place.file && strcmp(diagnostic->code, "missing-sample") == 0) {
        Str file = str_of(diagnostic->place.file);
        if (findings->is_summing_up)
            name_map_set(&findings->examples, str_of(arena_string(&findings->log.arena, file)), 0);
        else if (name_map_get(&findings->examples, file) != NOT_FOUND &&
                 ++*name_map_slot(&findings->examples, file) > MISSING_SAMPLE_EXAMPLES)
            return;
    }
    DiagnosticSink log = diagnostic_log_sink(&findings->log);
    log.report(log.context, diagnostic);
}

static void check_samples(Findings *findings, const Content *content, bool bundled_too) {
    SoundDefs *defs = sound_defs_read(content);
    findings->is_summing_up = true;
    sound_defs_check_files(defs, content, bundled_too);
    findings->is_summing_up = false;
    ignored_keys_add_sounds(&findings->ignored, defs);
    scuff_sounds_destroy(defs);
}

static void check_map(Session *session, const Options *options, Excerpts *excerpts, Findings *findings) {
    const Content *content = files_content(session_files(session));
    Content quiet = *content; /* The game has reported all that loading finds. */
    quiet.diagnostics = (DiagnosticSink){0};
    const Map *map = session_map(session);
    /* A source's entity text has the file's line numbers, but not its brushes. */
    if (!str_ends_with(str_of(map->entity_file), MAP_SOURCE))
        excerpts_add(excerpts, map->entity_file, map->entity_text);
    SurfaceSet *set = surface_set_load(&quiet, map, NULL, true);
    check_texture_rules(map, set, content->diagnostics);
    check_letters(content, set);
    check_entities(session, set->table, &findings->log, &findings->unknown);
    check_ambience(session);
    if (session_world(session)->is_source)
        check_source(session_world(session), content, &findings->ignored);
    Suggester suggester = suggester_begin(content, set);
    if (options->suggest)
        suggest_texture_rules(&suggester, map);
    check_models_in_play(session, set, options->suggest ? &suggester : NULL);
    suggester_end(&suggester);
    surface_set_free(set);
}

/* Checks what holds whatever the map. */
static void check_rest(Session *session, const Options *options, Findings *findings) {
    const Content *content = files_content(session_files(session));
    Content quiet = *content;
    quiet.diagnostics = (DiagnosticSink){0};
    SurfaceSet *set = surface_set_load(&quiet, NULL, NULL, true);
    check_letters(content, set);
    ignored_keys_add_surfaces(&findings->ignored, set->table);
    Suggester suggester = suggester_begin(content, set);
    check_model_files(content, options, set, options->suggest ? &suggester : NULL);
    suggester_end(&suggester);
    check_effects(content, set);
    ignored_keys_add_propdata(&findings->ignored, set->propdata);
    surface_set_free(set);
}

static void check_maps(Session *session, const Options *options, Excerpts *excerpts, Findings *findings) {
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *name = options->arguments.items[i];
        if (str_ends_with(str_of(name), MAP_SOURCE))
            excerpts_add_path(excerpts, name);
        if (!is_model_path(name) && session_load_map(session, name))
            check_map(session, options, excerpts, findings);
    }
    if (!session_map(session))
        session_load_map(session, STAGE_MAP);
    check_rest(session, options, findings);
}

int tool_check(const Options *options) {
    if (options->suggest && (options->json || !(options->arguments.count + options->games.count)))
        return usage_error("--suggest needs a MAP, a MODEL or --game, and does not go with --json");
    Findings findings = {0};
    DiagnosticLog *log = &findings.log;
    Excerpts excerpts = {0};
    Session *session =
        session_open(&(SessionDef){.options = options, .all_diagnostics = {&findings, collect}});
    if (session) {
        check_samples(&findings, files_content(session_files(session)), !options->games.count);
        check_maps(session, options, &excerpts, &findings);
    }
    if (options->json) {
        check_print_json(log, &findings.ignored, &findings.unknown);
    } else {
        check_print_text(log, &excerpts, session ? session_files(session) : NULL);
        ignored_keys_print_text(&findings.ignored);
        fprintf(options->suggest ? stderr : stdout, "%zu error%s, %zu warning%s\n", log->errors,
                log->errors == 1 ? "" : "s", log->warnings, log->warnings == 1 ? "" : "s");
    }
    bool passed = session && !log->errors && !(options->strict && log->warnings);
    session_close(session);
    excerpts_free(&excerpts);
    ignored_keys_free(&findings.ignored);
    unknown_classes_free(&findings.unknown);
    name_map_free(&findings.examples);
    diagnostic_log_free(log);
    return passed ? STATUS_DONE : STATUS_FAILED;
}
