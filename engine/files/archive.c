#include "engine/files/archive.h"

#include "engine/platform/os.h"
#include "lib/core/arena.h"
#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <errno.h>
#include <stdio.h>
#include <zip.h>

enum { PAK_HEADER_SIZE = 12, PAK_ENTRY_SIZE = 64, PAK_NAME_SIZE = 56 };

struct Archive {
    FILE *pak; /* Either this or `zip` is open. */
    zip_t *zip;
    ARRAY(ArchiveEntry) entries;
    Arena arena;
};

static const char *too_many_entries(Archive *archive) {
    return arena_format(&archive->arena, "it has more than the limit of %d files", ARCHIVE_ENTRY_LIMIT);
}

static const char *index_pak(Archive *archive, const uint8_t *header, uint64_t file_size) {
    uint32_t offset = read_u32(header + 4), length = read_u32(header + 8);
    if (!range_fits(offset, length, file_size) || fseek(archive->pak, (long)offset, SEEK_SET) != 0)
        return "its directory lies past the end of the file";
    if (length / PAK_ENTRY_SIZE > ARCHIVE_ENTRY_LIMIT)
        return too_many_entries(archive);
    for (uint32_t i = 0; i < length / PAK_ENTRY_SIZE; i++) {
        uint8_t record[PAK_ENTRY_SIZE];
        if (fread(record, sizeof record, 1, archive->pak) != 1)
            return "its directory is cut short";
        ArchiveEntry entry = {.path =
                                  arena_string(&archive->arena, (Str){(const char *)record, PAK_NAME_SIZE}),
                              .position = read_u32(record + PAK_NAME_SIZE),
                              .size = read_u32(record + PAK_NAME_SIZE + 4)};
        if (!range_fits(entry.position, entry.size, file_size))
            return arena_format(&archive->arena, "'%s' lies past the end of the file", entry.path);
        ARRAY_PUSH(archive->entries, entry);
    }
    return NULL;
}

static const char *index_zip(Archive *archive, const char *path) {
    int code = 0;
    archive->zip = zip_open(path, ZIP_RDONLY, &code);
    if (!archive->zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const char *why = arena_string(&archive->arena, str_of(zip_error_strerror(&error)));
        zip_error_fini(&error);
        return why;
    }
    zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    if (count > ARCHIVE_ENTRY_LIMIT)
        return too_many_entries(archive);
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(archive->zip, (zip_uint64_t)i, 0, &status) == 0 && status.name &&
            !str_ends_with(str_of(status.name), "/"))
            ARRAY_PUSH(archive->entries, (ArchiveEntry){status.name, status.size, (uint64_t)i});
    }
    return NULL;
}

/* The first bytes decide the format, because some .pak files are zips. */
static const char *index_archive(Archive *archive, const char *path) {
    archive->pak = fopen(path, "rb");
    if (!archive->pak)
        return strerror(errno);
    uint8_t header[PAK_HEADER_SIZE];
    if (fread(header, sizeof header, 1, archive->pak) == 1 && memcmp(header, "PACK", 4) == 0)
        return index_pak(archive, header, os_status(path).size);
    fclose(archive->pak);
    archive->pak = NULL;
    return index_zip(archive, path);
}

/* Each file may be within the limit on files, and all of them together still fill the memory. */
static const char *check_expansion(Archive *archive, uint64_t file_size) {
    uint64_t room = file_size * ARCHIVE_EXPANSION_LIMIT + ARCHIVE_EXPANSION_GRACE;
    for (size_t i = 0; i < archive->entries.count; i++) {
        if (archive->entries.items[i].size > room)
            return arena_format(&archive->arena,
                                "it unpacks to more than the limit of %d MiB plus %d times its own size",
                                ARCHIVE_EXPANSION_GRACE >> 20, ARCHIVE_EXPANSION_LIMIT);
        room -= archive->entries.items[i].size;
    }
    return NULL;
}

Archive *archive_open(const char *path, DiagnosticSink diagnostics) {
    Archive *archive = NEW(Archive);
    const char *fault = index_archive(archive, path);
    fault = fault ? fault : check_expansion(archive, os_status(path).size);
    if (!fault)
        return archive;
    report_error(diagnostics, "bad-archive", place_in(path), "cannot open this archive: %s", fault);
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive)
        return;
    if (archive->pak)
        fclose(archive->pak);
    if (archive->zip)
        zip_discard(archive->zip);
    ARRAY_FREE(archive->entries);
    arena_free(&archive->arena);
    free(archive);
}

const ArchiveEntry *archive_entries(const Archive *archive, size_t *count) {
    *count = archive->entries.count;
    return archive->entries.items;
}

const char *archive_read(Archive *archive, const ArchiveEntry *entry, uint8_t *bytes) {
    if (archive->pak) {
        bool whole = fseek(archive->pak, (long)entry->position, SEEK_SET) == 0 &&
                     fread(bytes, 1, entry->size, archive->pak) == entry->size;
        return whole ? NULL : "the archive is cut short";
    }
    zip_file_t *file = zip_fopen_index(archive->zip, entry->position, 0);
    if (!file)
        return zip_strerror(archive->zip);
    /* libzip checks the CRC only on the read that finds the end. */
    uint8_t extra;
    bool whole =
        zip_fread(file, bytes, entry->size) == (zip_int64_t)entry->size && zip_fread(file, &extra, 1) == 0;
    zip_fclose(file);
    return whole ? NULL : "it is damaged in the archive";
}
