/* `scuff report` writes one self-contained page about the surfaces. Its style and script are in
 * tools/templates/report. */
#include "lib/core/report.h"
#include "engine/platform/os.h"
#include "lib/surface/pair.h"
#include "tools/commands/html.h"
#include "tools/commands/new_files.h"
#include "tools/commands/output.h"
#include "tools/commands/report_live.h"
#include "tools/commands/report_models.h"
#include "tools/commands/report_plan.h"
#include "tools/commands/report_sounds.h"
#include "tools/commands/surface_print.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

enum { MATRIX_LIMIT = 150 }; /* A table of pairs has at most this many surfaces a side. */

/* Chooses the map's surfaces, then the mod's, then the rest, for as long as there is room. Returns how
 * many. */
static size_t choose_for_matrix(const SurfaceSet *set, SurfaceId *chosen) {
    const SurfaceTable *table = set->table;
    uint8_t *ranks = NEW_ARRAY(uint8_t, table->listed_count);
    for (SurfaceId id = 0; id < table->listed_count; id++)
        ranks[id] = surface_is_bundled(table, id) ? 2 : 1;
    for (size_t i = 0; i < set->texture_count; i++)
        ranks[surface_at(table, set->texture_surfaces[i])->listed] = 0;
    size_t count = 0;
    for (int rank = 0; rank <= 2; rank++)
        for (SurfaceId id = 0; id < table->listed_count && count < MATRIX_LIMIT; id++)
            if (ranks[id] == rank)
                chosen[count++] = id;
    free(ranks);
    return count;
}

static float rounded(float number) {
    return number < 100 ? roundf(number * 100) / 100 : roundf(number);
}

static void write_matrix(FILE *out, const SurfaceTable *table, const SurfaceId *ids, size_t count,
                         bool bounce) {
    html(out, "<div class=\"matrix %s\"><table>\n<tr><th>", bounce ? "bounce" : "friction");
    for (size_t i = 0; i < count; i++)
        html(out, "<th><span>%s</span>", surface_at(table, ids[i])->name);
    for (size_t row = 0; row < count; row++) {
        html(out, "\n<tr><th><a href=\"#s%u\">%s</a>", ids[row], surface_at(table, ids[row])->name);
        for (size_t column = 0; column < count; column++) {
            ScuffPair pair = surface_pair(table, ids[row], ids[column], false);
            float value = rounded(bounce ? pair.restitution : pair.friction);
            html(out, "<td style=\"--v:%g\">%g", minf(value, 1.2F), value);
        }
    }
    html(out, "\n</table></div>\n");
}

static void write_pairs(FILE *out, const SurfaceSet *set) {
    SurfaceId ids[MATRIX_LIMIT];
    size_t count = choose_for_matrix(set, ids);
    html(out, "<h2 id=\"friction\">Friction of each pair</h2>\n");
    if (count < set->table->listed_count)
        html(out,
             "<p>Only %u surfaces are shown, the map's and the mod's first. <code>scuff surfaces A B</code> "
             "gives any pair.</p>\n",
             (unsigned)count);
    write_matrix(out, set->table, ids, count, false);
    html(out,
         "<h2 id=\"bounce\">Bounce of each pair</h2>\n<p>The share of its speed that a thing keeps.</p>\n");
    write_matrix(out, set->table, ids, count, true);
}

static void write_value_row(FILE *out, const char *label, const char *text, const SurfaceValue *value) {
    Arena arena = {0};
    html(out, "<tr class=\"%s\"><td>%s<td>%s<td title=\"%s\">%s\n",
         value->source == FROM_OWN_ENTRY ? "own" : "", label, text, place_text(&arena, value->place),
         surface_source_text(&arena, value));
    arena_free(&arena);
}

static void write_other_value(void *out, const char *other, const SurfaceValue *value) {
    Arena arena = {0};
    write_value_row(out, other ? arena_format(&arena, "against %s: %s", other, value->key) : value->key,
                    value->text ? value->text : arena_format(&arena, "%g", value->number), value);
    arena_free(&arena);
}

static void write_surface(FILE *out, const SurfaceTable *table, SurfaceId id, ReportSounds *sounds,
                          ReportLive *live) {
    const Surface *surface = surface_at(table, id);
    SurfaceId base = surface_base(table, id);
    Arena arena = {0};
    html(out, "<section id=\"s%u\"><h3>%s</h3>\n<p>%g kg/m³ · friction %g · bounce %g · letter %s", id,
         surface->name, surface->density, surface->friction, surface->elasticity, surface->gamematerial);
    if (base != NO_SURFACE)
        html(out, " · based on <a href=\"#s%u\">%s</a>", base, surface_at(table, base)->name);
    html(out, "</p>\n<canvas width=\"360\" height=\"120\"></canvas>\n<p>");
    report_live_button(live, out, surface->name);
    for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++)
        if (!surface_value_repeats_general(table, id, surface_sound_key(slot)))
            report_sounds_button(sounds, out, id, surface_sound_key(slot));
    html(out, "</p>\n<details><summary>All values</summary><small>%s</small><table>\n",
         place_text(&arena, surface_place(table, id)));
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        if (surface_value_repeats_general(table, id, key))
            continue;
        SurfaceValue value = surface_value(table, id, key);
        write_value_row(out, value.key, surface_value_text(&arena, table, id, key), &value);
    }
    surface_visit_extras(table, id, write_other_value, out);
    surface_visit_against(table, id, write_other_value, out);
    html(out, "</table></details></section>\n");
    arena_free(&arena);
}

typedef struct Page {
    const Workspace *workspace;
    ReportLive *live;
    Str style, script, spectrogram_script;
} Page;

static void write_page(FILE *out, const Page *page) {
    const Workspace *workspace = page->workspace;
    const SurfaceTable *table = workspace->surfaces->table;
    const Map *map = workspace->map;
    html(out,
         "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width\">\n<meta "
         "http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
         "<title>Surfaces%s%s</title>\n",
         map ? " of " : "", map ? map->name : "");
    fprintf(out, "<style>\n%s</style></head><body>\n<nav><h1>Scuff surfaces</h1>%s", page->style.text,
            map ? "<a href=\"#map\">Map</a>" : "");
    html(out, "<a href=\"#surfaces\">Surfaces</a><a href=\"#models\">Models</a><a "
              "href=\"#friction\">Friction</a><a "
              "href=\"#bounce\">Bounce</a></nav>\n");
    if (map)
        report_map(out, map, workspace->surfaces);
    html(out,
         "<h2 id=\"surfaces\">%u surfaces</h2>\n<p><input id=\"filter\" type=\"search\" placeholder=\"Filter "
         "by name\"> "
         "A button plays its sound, and draws its spectrogram. The live plate is 12 by 8 by 0.5 units of the "
         "surface, as the game synthesises it; the others are samples. A dashed one's sound is missing, and "
         "it plays what the game would "
         "instead.</p>\n"
         "<div class=\"cards\">\n",
         (unsigned)table->listed_count);
    ReportSounds *sounds = report_sounds_create(workspace->content, table);
    for (int bundled = 0; bundled < 2; bundled++)
        for (SurfaceId id = 0; id < table->listed_count && !ferror(out); id++)
            if (surface_is_bundled(table, id) == bundled)
                write_surface(out, table, id, sounds, page->live);
    html(out, "</div>\n");
    report_models(out, workspace);
    write_pairs(out, workspace->surfaces);
    report_sounds_finish(sounds, out);
    fprintf(out, "<script>\n%s%s</script>\n</body></html>\n", page->script.text,
            page->spectrogram_script.text);
}

/* With no path, the page goes to standard output, which main checks for errors. */
static bool write_file(const char *path, const Page *page) {
    FILE *out = path ? os_open_to_write(path) : stdout;
    if (out)
        write_page(out, page);
    bool is_whole = out && (!path || !ferror(out));
    if (out && path)
        is_whole &= fclose(out) == 0;
    if (!is_whole)
        report_error(page->workspace->content->diagnostics, "write-failed", place_in(path),
                     "cannot write it: %s", os_error());
    return is_whole;
}

int tool_report(const Options *options) {
    if (!options->output)
        return usage_error("`scuff report` needs -o FILE.html, or -o - for standard output");
    Workspace workspace;
    if (!workspace_open(&workspace, options, options->arguments.count ? options->arguments.items[0] : NULL))
        return workspace_close(&workspace, false);
    NewFiles templates = {.content = workspace.content};
    Page page = {.workspace = &workspace, .live = report_live_open(options)};
    page.style = new_files_template(&templates, "templates/report/style.css");
    page.script = new_files_template(&templates, "templates/report/script.js");
    page.spectrogram_script = new_files_template(&templates, "templates/report/spectrogram.js");
    bool done = !templates.is_incomplete &&
                write_file(strcmp(options->output, "-") == 0 ? NULL : options->output, &page);
    report_live_close(page.live);
    arena_free(&templates.arena);
    return workspace_close(&workspace, done);
}
