#include "engine/render/wad.h"

#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { HEADER_SIZE = 12, ENTRY_SIZE = 32, TYPE_GOLDSRC_TEXTURE = 0x43, TYPE_QUAKE_TEXTURE = 0x44 };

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

bool wad_next_name(Str *list, Str *name) {
    while (str_split(list, ";", name)) {
        *name = str_trim(str_file_name(*name));
        if (name->length > 0)
            return true;
    }
    return false;
}

bool wad_find(const Content *content, Str name, ImagePath *found) {
    static const char *const folders[] = {"", "maps/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        snprintf(found->text, sizeof found->text, "%s%.*s%s", folders[i], STR_ARGS(name),
                 str_ends_with(name, ".wad") ? "" : ".wad");
        if (content->exists(content->context, found->text, CONTENT_ALL))
            return true;
    }
    return false;
}
