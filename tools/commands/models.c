/* `scuff models`: each model's size, pieces and mass, and each of its materials' surface. */
#include "engine/host/models.h"
#include "lib/formats/json.h"
#include "tools/commands/model_survey.h"
#include "tools/commands/output.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

/* This is the file's own count, as a modelling program shows it. */
static uint32_t triangles_in(const Model *model) {
    return model->mesh.drawn.triangle_count + model->degenerate_count;
}

static const char *surface_of(const ModelSurvey *survey, const ModelFacts *facts, uint32_t material) {
    return surface_at(survey->set->table, facts->binding.surfaces[material])->name;
}

static void print_json_material(const ModelSurvey *survey, const ModelFacts *facts, uint32_t index) {
    const MeshMaterial *material = &facts->model->mesh.materials[index];
    fputs(index ? ",\n    {\"name\": " : "\n    {\"name\": ", stdout);
    json_text(stdout, material->name);
    json_next_key(stdout, "image");
    json_text(stdout, material->image);
    json_next_key(stdout, "surface");
    json_text(stdout, surface_of(survey, facts, index));
    json_next_key(stdout, "rule");
    json_text(stdout, facts->binding.bindings[index].rule);
    json_place(stdout, facts->binding.bindings[index].place);
    json_next_key(stdout, "area");
    json_number(stdout, material->area);
    json_next_key(stdout, "mass");
    json_number(stdout, facts->masses[index]);
    putchar('}');
}

static void print_json(const ModelSurvey *survey, const char *path, const ModelFacts *facts) {
    const Model *model = facts->model;
    fputs("{\"name\": ", stdout);
    json_text(stdout, path);
    json_next_key(stdout, "mins");
    json_vector(stdout, model->mesh.bounds.min);
    json_next_key(stdout, "maxs");
    json_vector(stdout, model->mesh.bounds.max);
    printf(", \"triangles\": %u, \"pieces\": %u, \"skins\": %u, \"bodies\": %u", triangles_in(model),
           model->mesh.piece_count, model->skin_count, model->body_count);
    json_next_key(stdout, "mass");
    json_number(stdout, facts->weight.mass);
    json_next_key(stdout, "centre");
    json_vector(stdout, facts->weight.centre);
    json_next_key(stdout, "volume");
    json_number(stdout, facts->weight.volume);
    json_next_key(stdout, "health");
    json_number(stdout, propdata_number(facts->propdata, PROP_HEALTH, 0));
    fputs(", \"materials\": [", stdout);
    for (uint32_t i = 0; i < model->mesh.material_count; i++)
        print_json_material(survey, facts, i);
    fputs("]}", stdout);
}

static const char *size_text(Arena *arena, const Mesh *mesh) {
    Vec3 size = bounds_size(mesh->bounds);
    return arena_format(arena, "%.4g x %.4g x %.4g", size.x, size.y, size.z);
}

static void add_summary_row(Columns *columns, const ModelSurvey *survey, const char *path,
                            const ModelFacts *facts) {
    const Mesh *mesh = &facts->model->mesh;
    Arena *arena = &columns->arena;
    const char *surfaces = "";
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        uint32_t first = 0;
        while (facts->binding.surfaces[first] != facts->binding.surfaces[i])
            first++;
        if (first == i)
            surfaces = arena_format(arena, "%s%s%s", surfaces, i ? ", " : "", surface_of(survey, facts, i));
    }
    COLUMNS_ROW(columns, path, size_text(arena, mesh), arena_format(arena, "%u", triangles_in(facts->model)),
                arena_format(arena, "%u", mesh->piece_count), arena_format(arena, "%.4g", facts->weight.mass),
                surfaces);
}

static void print_whole(const char *path, const ModelFacts *facts) {
    const Model *model = facts->model;
    const PropValue *mass = propdata_value(facts->propdata, PROP_MASS);
    const PropValue *health = propdata_value(facts->propdata, PROP_HEALTH);
    Vec3 centre = facts->weight.centre;
    Columns columns = {0};
    Arena *arena = &columns.arena;
    print_plain(stdout, str_of(path));
    putchar('\n');
    COLUMNS_ROW(&columns, "  size", arena_format(arena, "%s units", size_text(arena, &model->mesh)));
    COLUMNS_ROW(&columns, "  triangles", arena_format(arena, "%u", triangles_in(model)));
    COLUMNS_ROW(&columns, "  pieces",
                arena_format(arena, "%u%s", model->mesh.piece_count,
                             model->mesh.has_own_pieces ? ", from its UCX_ meshes" : ""));
    COLUMNS_ROW(&columns, "  mass",
                arena_format(arena, "%.4g kg, centred at %.1f %.1f %.1f%s%s", facts->weight.mass, centre.x,
                             centre.y, centre.z, mass ? "; set at " : "",
                             mass ? place_text(arena, mass->place) : ""));
    if (health)
        COLUMNS_ROW(&columns, "  health",
                    arena_format(arena, "%g; set at %s", health->number, place_text(arena, health->place)));
    if (model->skin_count > 1)
        COLUMNS_ROW(&columns, "  skins", arena_format(arena, "%u", model->skin_count));
    if (model->body_count > 1)
        COLUMNS_ROW(&columns, "  bodies", arena_format(arena, "%u", model->body_count));
    columns_finish(&columns);
}

static void print_materials(const ModelSurvey *survey, const ModelFacts *facts) {
    const Mesh *mesh = &facts->model->mesh;
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, "  material", "image", "surface", "kg", "why", "written at");
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        const TextureBinding *binding = &facts->binding.bindings[i];
        COLUMNS_ROW(&columns, arena_format(arena, "  %s", material_label(&mesh->materials[i])),
                    mesh->materials[i].image, surface_of(survey, facts, i),
                    arena_format(arena, "%.4g", facts->masses[i]),
                    binding->kind == BOUND_BY_DEFAULT ? "NO RULE; `scuff check --suggest` proposes one"
                                                      : binding->rule,
                    place_text(arena, binding->place));
    }
    putchar('\n');
    columns_finish(&columns);
}

/* Returns whether all of them loaded. */
static bool list_models(ModelSurvey *survey, const Options *options, const Words *paths) {
    bool is_summary = !options->json && !options->arguments.count;
    Columns summary = {0};
    size_t printed = 0;
    if (is_summary)
        COLUMNS_ROW(&summary, "model", "units", "triangles", "pieces", "kg", "surfaces");
    fputs(options->json ? "{\"models\": [" : "", stdout);
    for (size_t i = 0; i < paths->count; i++) {
        ModelFacts facts;
        /* A folder may hold more models than memory does. */
        model_store_begin_map(survey->store);
        model_store_drop_unused(survey->store);
        if (!paths->items[i] || !model_survey_read(survey, paths->items[i], &facts))
            continue;
        if (options->json) {
            json_next_line(stdout, printed);
            print_json(survey, paths->items[i], &facts);
        } else if (is_summary) {
            add_summary_row(&summary, survey, paths->items[i], &facts);
        } else {
            fputs(printed ? "\n" : "", stdout);
            print_whole(paths->items[i], &facts);
            print_materials(survey, &facts);
        }
        printed++;
    }
    fputs(options->json ? "\n]}\n" : "", stdout);
    columns_finish(&summary);
    return printed == paths->count;
}

int tool_models(const Options *options) {
    Workspace workspace;
    if (!workspace_open(&workspace, options, NULL))
        return workspace_close(&workspace, false);
    const Content *content = workspace.content;
    ModelStore *store = models_open((ModelStoreDef){.content = content});
    ModelSurvey survey = model_survey_begin(content, store, workspace.surfaces);
    Words paths = options->arguments.count ? (Words){0} : models_in_folders(content, &survey.arena);
    for (size_t i = 0; i < options->arguments.count; i++)
        ARRAY_PUSH(paths, model_find_typed(content, options, options->arguments.items[i], &survey.arena,
                                           content->diagnostics));
    bool done = list_models(&survey, options, &paths) || !options->arguments.count;
    ARRAY_FREE(paths);
    model_survey_end(&survey);
    model_store_destroy(store);
    return workspace_close(&workspace, done);
}
