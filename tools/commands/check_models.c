#include "tools/commands/check_models.h"

#include "engine/host/models.h"
#include "lib/core/model_path.h"
#include "lib/core/report.h"
#include "tools/commands/model_survey.h"

#include <stdio.h>

enum { MATERIALS_NAMED = 6 };

typedef struct ModelCheck {
    ModelSurvey survey;
    Suggester *suggester;
    DiagnosticSink diagnostics;
    bool has_heading;
} ModelCheck;

/* Exporters give these to any material, so a rule for one would cover unlike things. */
static bool is_stock_name(const char *name) {
    static const char *const patterns[] = {"",       "material*", "default*", "none",  "lambert*",
                                           "phong*", "blinn*",    "texture*", "skin*", "image*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (str_matches(str_of(name), str_of(patterns[i])))
            return true;
    return false;
}

static Str bare_name(const char *path) {
    return str_without_extension(str_file_name(str_of(path)));
}

/* Returns the name by which a rule reaches this material, and as little else as can be. */
static Str name_for_rule(const Mesh *mesh, const MeshMaterial *material) {
    if (mesh->material_count > 1 && !is_stock_name(material->name))
        return str_file_name(str_of(material->name));
    if (mesh->material_count > 1 && !is_stock_name(str_file_name(str_of(material->image)).text))
        return bare_name(material->image);
    return mesh->material_count > 1 && *material->name ? str_of(material->name) : bare_name(mesh->name);
}

static void suggest_rule(ModelCheck *check, const Mesh *mesh, const MeshMaterial *material) {
    const Str names[] = {str_of(material->name), bare_name(material->image), bare_name(mesh->name)};
    SurfaceId guess = NO_SURFACE;
    for (size_t i = 0; i < COUNT_OF(names) && guess == NO_SURFACE; i++) {
        guess = guess_surface(&check->suggester->guesser, arena_string(&check->survey.arena, names[i]));
        if (guess == NO_SURFACE || guess == DEFAULT_SURFACE)
            guess = guess_thing(&check->suggester->guesser, names[i]);
    }
    if (!check->has_heading)
        puts("// For models, in any sound/materials_NAME.txt. These are guesses from the names; ? is no "
             "guess.");
    check->has_heading = true;
    suggester_print(check->suggester, guess, name_for_rule(mesh, material));
}

/* The game has told of a prop that has no rule at all. */
static void check_materials(ModelCheck *check, const ModelFacts *facts, bool is_prop_in_play) {
    const Mesh *mesh = &facts->model->mesh;
    const char *names = "";
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        if (facts->binding.bindings[i].kind != BOUND_BY_DEFAULT)
            continue;
        if (count++ < MATERIALS_NAMED)
            names = arena_format(&check->survey.arena, "%s%s'%.*s'", names, *names ? ", " : "",
                                 STR_ARGS(str_of(material_label(&mesh->materials[i]))));
        if (check->suggester)
            suggest_rule(check, mesh, &mesh->materials[i]);
    }
    const Content *content = check->survey.content;
    ContentFile file; /* Only this says where the model really is. */
    if (!count || (is_prop_in_play && count == mesh->material_count) ||
        !content->read(content->context, mesh->name, CONTENT_ALL, &file))
        return;
    report_warning(check->diagnostics, "no-rule-for-model", place_in(file.shown),
                   "the material%s %s%s %s no rule, and so %s `default`; --suggest proposes rules",
                   count == 1 ? "" : "s", names, count > MATERIALS_NAMED ? "..." : "",
                   count == 1 ? "has" : "have", count == 1 ? "is" : "are");
    content->release(&file);
}

void check_models_in_play(Session *session, SurfaceSet *set, Suggester *suggester) {
    const Content *content = files_content(session_files(session));
    ModelCheck check = {model_survey_begin(content, session_models(session), set), suggester,
                        .diagnostics = content->diagnostics};
    Snapshot snapshot;
    game_module_describe(session_game(session), WANT_VISUALS, &snapshot);
    NameMap seen = {0};
    for (size_t i = 0; i < snapshot.visual_count; i++) {
        const Visual *visual = &snapshot.visuals[i];
        const Model *model = visual->shape == SHAPE_MESH && visual->surface == NO_SURFACE
                                 ? model_store_find(session_models(session), visual->mesh)
                                 : NULL;
        if (!model || name_map_get(&seen, str_of(model->mesh.name)) == visual->mesh)
            continue;
        name_map_set(&seen, str_of(model->mesh.name), visual->mesh);
        ModelFacts facts = model_survey_weigh(&check.survey, model);
        check_materials(&check, &facts, visual->is_prop);
    }
    name_map_free(&seen);
    model_survey_end(&check.survey);
}

static bool is_exchange_format(const char *path) {
    return str_ends_with(str_of(path), ".glb") || str_ends_with(str_of(path), ".gltf") ||
           str_ends_with(str_of(path), ".obj");
}

void check_model_files(const Content *content, const Options *options, SurfaceSet *set,
                       Suggester *suggester) {
    ModelStore *store = models_open((ModelStoreDef){.content = content});
    ModelCheck check = {model_survey_begin(content, store, set), suggester,
                        .diagnostics = content->diagnostics};
    Arena *arena = &check.survey.arena;
    bool are_named = options->arguments.count;
    Words paths = are_named ? (Words){0} : models_in_folders(content, arena);
    for (size_t i = 0; i < options->arguments.count; i++)
        if (is_model_path(options->arguments.items[i]))
            ARRAY_PUSH(paths, model_find_typed(content, options, options->arguments.items[i], arena,
                                               content->diagnostics));
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        ModelFacts facts;
        if (path && (are_named || (is_exchange_format(path) && !model_is_bundled(content, path))) &&
            model_survey_read(&check.survey, path, &facts))
            check_materials(&check, &facts, false);
    }
    ARRAY_FREE(paths);
    model_survey_end(&check.survey);
    model_store_destroy(store);
}
