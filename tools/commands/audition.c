/* `scuff audition`: puts a surface or a model through its paces in the real game, and measures. */
#include "engine/audio/audio.h"
#include "engine/platform/os.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/model_path.h"
#include "lib/core/report.h"
#include "lib/formats/json.h"
#include "lib/synth/form_modes.h"
#include "tools/commands/audition_stage.h"
#include "tools/commands/model_survey.h"
#include "tools/commands/output.h"
#include "tools/commands/playback.h"
#include "tools/commands/tools.h"

enum { LARGEST_THING = 240 };          /* units from corner to corner; the pool is 256 wide */
enum { SLOWEST = 50, FASTEST = 3000 }; /* units/s; a slower blow makes no sound */
enum { MODES_SHOWN = 8 };
#define SMALLEST_SIDE 0.1F /* units */

static void print_act(const Audition *audition, const Act *act, const Outcome *outcome) {
    printf("  %-7s%s\n%9s", act->name, outcome->words, "");
    for (size_t i = 0; i < audition->sounds.count; i++) {
        fputs(i ? ", " : "", stdout);
        print_plain(stdout, str_of(audition->sounds.items[i]));
    }
    puts(audition->sounds.count ? "" : "(silence)");
}

static void print_json_act(const Audition *audition, const Act *act, const Outcome *outcome) {
    for (int i = 0; i < MOST_FIGURES && outcome->figures[i].key; i++) {
        json_next_key(stdout, outcome->figures[i].key);
        json_number(stdout, outcome->figures[i].value);
    }
    printf(",\n  \"%s_sounds\": [", act->name);
    for (size_t i = 0; i < audition->sounds.count; i++) {
        fputs(i ? ", " : "", stdout);
        json_text(stdout, audition->sounds.items[i]);
    }
    putchar(']');
}

/* A round or square body has modes in pairs, which are heard as one. */
static void print_modes(const Form *form, bool json) {
    FormModes modes;
    form_modes(&modes, form);
    fputs(json          ? ",\n  \"modes\": ["
          : modes.count ? "  modes  "
                        : "  modes  none that can be heard: it only clicks",
          stdout);
    for (int i = 0, shown = 0; i < modes.count && shown < MODES_SHOWN; i++)
        if (!i || modes.modes[i].hertz > 1.001F * modes.modes[i - 1].hertz)
            printf("%s%.*f", shown++ ? ", " : "", json || modes.modes[i].hertz < 1000, modes.modes[i].hertz);
    fputs(json ? "]" : modes.count ? " Hz\n" : "\n", stdout);
}

static void print_title(const Audition *audition, bool json) {
    if (json) {
        fputs(audition->mesh ? "{\"model\": " : "{\"surface\": ", stdout);
        json_text(stdout, audition->thing);
        json_next_key(stdout, "ground");
        json_text(stdout, audition->ground);
        return;
    }
    Columns title = {0};
    COLUMNS_ROW(&title, arena_format(&title.arena, "%s on %s", audition->thing, audition->ground));
    columns_finish(&title);
}

/* Debris may still be clattering at the end. */
static void fade_out(Audition *audition) {
    /* This counts stereo samples, so it covers half of the tail. */
    size_t length = (size_t)(TAIL * AUDIO_RATE);
    for (size_t i = 0; i < length; i++)
        audition->frames.items[audition->frames.count - 1 - i] *= (float)i / (float)length;
}

/* Each act is run at full speed and printed, and then heard. Returns whether all were. */
static bool perform(Audition *audition, const Act *acts, Playback *playback, bool json) {
    bool goes_on = true, has_shown_modes = false;
    print_title(audition, json);
    RUN(audition, "ent_set", "floor", "surfdata", audition->ground);
    for (const Act *act = acts; act->name && goes_on; act++) {
        audition_begin_act(audition);
        Outcome outcome = act->perform(audition);
        if (act->spawns_prop && !audition->broke)
            session_command(audition->session, "ent_remove thing");
        audition_pass(audition, TAIL);
        if (!act[1].name)
            fade_out(audition);
        (json ? print_json_act : print_act)(audition, act, &outcome);
        if (audition->has_modes && !has_shown_modes)
            print_modes(&audition->form, json);
        has_shown_modes |= audition->has_modes;
        fflush(stdout);
        goes_on =
            playback_add(playback, audition->frames.items, audition->frames.count / 2) && !os_interrupted();
    }
    fputs(json ? "}\n" : "", stdout);
    return goes_on;
}

static const char *find_surface(Audition *audition, const SurfaceTable *table, const char *name) {
    SurfaceId id = surface_find_or_report(table, name, place_in(NULL), diagnostic_printer(stderr));
    return id == NO_SURFACE ? NULL : arena_string(&audition->arena, str_of(surface_at(table, id)->name));
}

static const char *find_model(Audition *audition, const Options *options, const char *name) {
    const char *path = model_find_typed(files_content(session_files(audition->session)), options, name,
                                        &audition->arena, diagnostic_printer(stderr));
    const ModelImport *models = model_store_import(session_models(audition->session));
    if (path)
        audition->mesh =
            models->mesh(models->context, models->load(models->context, &(ModelRequest){.path = path}));
    session_command(audition->session, ""); /* This shows the loader's warnings. */
    if (!audition->mesh)
        return NULL;
    float across = v3_length(bounds_size(audition->mesh->bounds));
    if (across > LARGEST_THING)
        report_error(diagnostic_printer(stderr), "no-stage", place_in(path),
                     "it is %.0f units across, and the stage has room for %d", across, LARGEST_THING);
    return across > LARGEST_THING ? NULL : path;
}

static bool find_cast(Audition *audition, const Options *options) {
    Content quiet = *files_content(session_files(audition->session));
    quiet.diagnostics = (DiagnosticSink){0}; /* The game reports the scripts' mistakes. */
    SurfaceSet *set = surface_set_load(&quiet, NULL, NULL, true);
    const char *thing = options->arguments.items[0];
    bool is_model = is_model_path(thing) && scuff_surfaces_find(set->table, thing) == NO_SURFACE;
    audition->thing =
        is_model ? find_model(audition, options, thing) : find_surface(audition, set->table, thing);
    audition->ground = options->arguments.count > 1
                           ? find_surface(audition, set->table, options->arguments.items[1])
                       : !is_model                                                 ? audition->thing
                       : scuff_surfaces_find(set->table, "concrete") != NO_SURFACE ? "concrete"
                                                                                   : "default";
    audition->striker =
        scuff_surfaces_find(set->table, "solidmetal") != NO_SURFACE ? "solidmetal" : "default";
    surface_set_free(set);
    return audition->thing && audition->ground;
}

static bool is_plain_shape(const char *name) {
    return text_equal(name, "box") || text_equal(name, "sphere") || text_equal(name, "cylinder") ||
           text_equal(name, "capsule");
}

static int read_flags(Audition *audition, const Options *options) {
    Vec3 *size = &audition->size;
    if (options->shape && !is_plain_shape(options->shape))
        return usage_error("--shape is box, sphere, cylinder or capsule, not '%s'", options->shape);
    audition->shape = options->shape ? options->shape : audition->shape;
    if (options->size && str_to_float(str_of(options->size), &size->x))
        *size = v3_splat(size->x);
    else if (options->size && !str_to_vec3(str_of(options->size), size))
        size->x = 0;
    if (minf(size->x, minf(size->y, size->z)) < SMALLEST_SIDE || v3_length(*size) > LARGEST_THING)
        return usage_error(
            "--size is one number or \"X Y Z\", each at least %g units, and at most %d from corner to corner",
            SMALLEST_SIDE, LARGEST_THING);
    if (options->speed && !(str_to_float(str_of(options->speed), &audition->speed) &&
                            audition->speed >= SLOWEST && audition->speed <= FASTEST))
        return usage_error("--speed is from %d to %d units/s, not '%s'", SLOWEST, FASTEST, options->speed);
    if ((options->shape || options->size) && is_model_path(options->arguments.items[0]))
        return usage_error("--shape and --size are for a surface; a model has its own");
    return STATUS_DONE;
}

int tool_audition(const Options *options) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    Audition audition = {0};
    os_catch_interrupts();
    bool is_open = audition_open(&audition, options, printer);
    int status = read_flags(&audition, options);
    Playback *playback = is_open && status == STATUS_DONE && find_cast(&audition, options)
                             ? playback_open(options->wav, printer)
                             : NULL;
    bool is_shaped = options->shape || options->size || options->speed;
    const Act *acts = audition.mesh ? model_acts : is_shaped ? shape_acts : surface_acts;
    bool done = playback && perform(&audition, acts, playback, options->json);
    done &= playback && playback_close(playback);
    audition_close(&audition);
    return status != STATUS_DONE ? status : done ? STATUS_DONE : STATUS_FAILED;
}
