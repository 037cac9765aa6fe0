/* `texgen FOLDER` writes the maps' WADs, the sky, the prop skins and the decals into a game folder. */
#include "engine/platform/os.h"
#include "lib/core/diagnostic_log.h"
#include "tools/texgen/catalog.h"
#include "tools/texgen/summer_sky.h"
#include "tools/texgen/wad_writer.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 4096, SKIN_SIZE = 128, SKY_SIZE = 512 };

/* Says what is wrong with `subject`, if anything is. Returns true if nothing is. */
static bool no_problem(const char *subject, const char *problem) {
    if (problem)
        fprintf(stderr, "texgen: %s: %s\n", subject, problem);
    return !problem;
}

/* Makes the folder, and fills `path` with that of a file in it. */
static bool prepare(char path[PATH_SIZE], const char *root, const char *folder, const char *name,
                    const char *ending) {
    snprintf(path, PATH_SIZE, "%s/%s", root, folder);
    if (!os_make_folders(path))
        return no_problem(path, strerror(errno));
    int length = snprintf(path, PATH_SIZE, "%s/%s/%s%s", root, folder, name, ending);
    return no_problem(root, length < PATH_SIZE ? NULL : strerror(ENAMETOOLONG));
}

static bool save(const Picture *picture, const char *root, const char *folder, const char *name,
                 const char *ending) {
    char path[PATH_SIZE];
    return prepare(path, root, folder, name, ending) &&
           no_problem(path, picture_save(picture, path) ? NULL : strerror(errno));
}

static bool make_texture(const Recipe *recipe, const char *root, WadWriter *wad) {
    Picture picture = picture_paint(recipe->painter, recipe->style, recipe->size);
    bool made = true;
    if (recipe->uses & USE_WORLD) {
        made = no_problem(recipe->name, wad_writer_add(wad, recipe->name, &picture));
        if (picture.width > SKIN_SIZE) { /* A prop shows a tile at half the size that a wall does. */
            Picture half = picture_halve(&picture);
            picture_free(&picture);
            picture = half;
        }
    }
    if (recipe->uses & USE_PROP)
        made = made && save(&picture, root, "textures/props", recipe->name, ".png");
    if (recipe->uses & USE_DECAL)
        made = made && save(&picture, root, "textures/decals", recipe->name, ".png");
    picture_free(&picture);
    return made;
}

static bool make_sign(const Sign *sign, Font *font, WadWriter *wad) {
    Picture picture;
    bool made = no_problem(sign->name, sign_draw(sign, font, &picture)) &&
                no_problem(sign->name, wad_writer_add(wad, sign->name, &picture));
    picture_free(&picture);
    return made;
}

static bool make_sky(int side, const char *root) {
    char name[32];
    snprintf(name, sizeof name, "showcase%s", summer_sky_suffix(side));
    Picture picture = summer_sky_paint(side, SKY_SIZE);
    bool made = save(&picture, root, "gfx/env", name, ".jpg");
    picture_free(&picture);
    return made;
}

static bool save_wad(WadWriter *wad, const char *root, const char *map) {
    char path[PATH_SIZE];
    wad_writer_finish(wad);
    return prepare(path, root, "maps", map, ".wad") &&
           no_problem(path,
                      os_replace_file(path, wad->bytes.items, wad->bytes.count) ? NULL : strerror(errno));
}

static bool make_catalog(Catalog catalog, Font *font, const char *root) {
    WadWriter wad = {0};
    bool made = true;
    for (size_t i = 0; made && i < catalog.sign_count; i++)
        made = make_sign(&catalog.signs[i], font, &wad);
    for (size_t i = 0; made && i < catalog.recipe_count; i++)
        made = make_texture(&catalog.recipes[i], root, &wad);
    made = made && save_wad(&wad, root, catalog.map);
    wad_writer_free(&wad);
    return made;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        fputs("usage: texgen FOLDER\nWrites maps/*.wad, gfx/env/ and textures/ in that game folder.\n",
              stderr);
        return 2;
    }
    const char *root = argv[1];
    Font *font = font_open(FONT_BOLD, diagnostic_printer(stderr));
    bool made = font;
    for (int i = 0; made && i < CATALOG_COUNT; i++)
        made = make_catalog(catalog_at(i), font, root);
    for (int side = 0; made && side < SKY_SIDES; side++)
        made = make_sky(side, root);
    font_close(font);
    return made ? 0 : 1;
}
