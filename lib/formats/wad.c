#include "lib/formats/wad.h"

#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { HEADER_SIZE = 12, ENTRY_SIZE = 32, TYPE_GOLDSRC_TEXTURE = 0x43, TYPE_QUAKE_TEXTURE = 0x44 };
enum { FOLDERS_TRIED = 4 };

void wad_read(const ContentFile *file, DiagnosticSink diagnostics, WadVisitor *visit, void *user) {
    Place place = place_in(file->shown);
    if (file->size < HEADER_SIZE ||
        (memcmp(file->bytes, "WAD2", 4) != 0 && memcmp(file->bytes, "WAD3", 4) != 0)) {
        report_warning(diagnostics, "bad-wad", place, "this is not a WAD2 or WAD3 file");
        return;
    }
    bool is_goldsrc = file->bytes[3] == '3';
    uint64_t count = read_u32(file->bytes + 4), directory = read_u32(file->bytes + 8);
    if (!range_fits(directory, count * ENTRY_SIZE, file->size)) {
        report_warning(diagnostics, "bad-wad", place, "its list of textures lies past the end of the file");
        return;
    }
    size_t unreadable = 0;
    for (const uint8_t *entry = file->bytes + directory; count > 0; count--, entry += ENTRY_SIZE) {
        uint32_t offset = read_u32(entry), size = read_u32(entry + 4);
        bool has_palette = is_goldsrc && entry[12] == TYPE_GOLDSRC_TEXTURE, is_compressed = entry[13];
        if (!has_palette && entry[12] != TYPE_QUAKE_TEXTURE)
            continue;
        char name[MIPTEX_NAME_SIZE + 1] = {0};
        memcpy(name, entry + 16, MIPTEX_NAME_SIZE);
        if (is_compressed || !range_fits(offset, size, file->size))
            unreadable++;
        else
            visit(user, &(Miptex){name, file->bytes + offset, size, has_palette, file->shown});
    }
    if (unreadable)
        report_warning(diagnostics, "bad-wad", place,
                       "%zu of its textures are compressed, or lie past the end of the file", unreadable);
}

Str wad_list(const EntityKeys *worldspawn) {
    const char *list = entity_keys_text(worldspawn, "wad");
    return str_of(*list ? list : entity_keys_text(worldspawn, "_wad"));
}

bool wad_next_path(Str *list, Str *path) {
    while (str_split(list, ";", path)) {
        *path = str_trim(*path);
        if (str_file_name(*path).length > 0)
            return true;
    }
    return false;
}

static bool find_in_usual_folders(const Content *content, Str tail, ImagePath *found) {
    static const char *const folders[] = {"", "maps/", "mapsrc/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        snprintf(found->text, sizeof found->text, "%s%.*s%s", folders[i], STR_ARGS(tail),
                 str_ends_with(tail, ".wad") ? "" : ".wad");
        if (content->exists(content->context, found->text, CONTENT_ALL))
            return true;
    }
    return false;
}

bool wad_find(const Content *content, Str path, ImagePath *found) {
    Str before = path;
    for (int folders = 0; folders <= FOLDERS_TRIED; folders++) {
        Str part = str_file_name(before);
        if (!part.length || str_ends_with(part, ".") || str_ends_with(part, ":"))
            return false;
        if (find_in_usual_folders(content, str_trim(str_after(path, before.length - part.length)), found))
            return true;
        before.length -= part.length + (part.length < before.length);
    }
    return false;
}
