#include "engine/files/archive.h"

#include "engine/platform/os.h"
#include "lib/core/arena.h"
#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>
#include <zip.h>

enum { PAK_HEADER_SIZE = 12, PAK_ENTRY_SIZE = 64, PAK_NAME_SIZE = 56 };

struct Archive {
    const char *path;
    OsStatus status; /* The file had this when it was indexed. */
    FILE *stream;    /* Between reads, it is open only where that is in nobody's way. */
    zip_t *zip;      /* This is NULL for a PAK. */
    uint64_t zip_offset;
    zip_error_t zip_error;
    ARRAY(ArchiveEntry) entries;
    Arena arena;
};

static const char *too_many_entries(Archive *archive) {
    return arena_format(&archive->arena, "it has more than the limit of %d files", ARCHIVE_ENTRY_LIMIT);
}

static const char *index_pak(Archive *archive, const uint8_t *header) {
    uint64_t file_size = archive->status.size;
    uint32_t offset = read_u32(header + 4), length = read_u32(header + 8);
    if (!range_fits(offset, length, file_size) || !os_seek(archive->stream, offset))
        return "its directory lies past the end of the file";
    if (length / PAK_ENTRY_SIZE > ARCHIVE_ENTRY_LIMIT)
        return too_many_entries(archive);
    for (uint32_t i = 0; i < length / PAK_ENTRY_SIZE; i++) {
        uint8_t record[PAK_ENTRY_SIZE];
        if (fread(record, sizeof record, 1, archive->stream) != 1)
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

/* libzip reads through this, since it would hold the file open, and on Windows shut others out of it. */
static zip_int64_t serve_zip(void *user, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    Archive *archive = user;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        size = os_seek(archive->stream, archive->zip_offset) ? fread(data, 1, size, archive->stream) : 0;
        archive->zip_offset += size;
        return (zip_int64_t)size;
    case ZIP_SOURCE_SEEK: {
        zip_int64_t offset = zip_source_seek_compute_offset(archive->zip_offset, archive->status.size, data,
                                                            size, &archive->zip_error);
        archive->zip_offset = offset < 0 ? archive->zip_offset : (uint64_t)offset;
        return offset < 0 ? -1 : 0;
    }
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)archive->zip_offset;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = archive->status.size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&archive->zip_error, data, size);
    default:
        return 0;
    }
}

static const char *index_zip(Archive *archive) {
    if (!archive->status.size) /* libzip would take it for a new archive. */
        return "it is empty";
    zip_source_t *source = zip_source_function_create(serve_zip, archive, &archive->zip_error);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &archive->zip_error) : NULL;
    if (!archive->zip) {
        zip_source_free(source);
        return zip_error_strerror(&archive->zip_error);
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

/* Returns NULL, or why the archive cannot be read. */
static const char *take_up(Archive *archive) {
    if (archive->stream)
        return NULL;
    OsStatus now = os_status(archive->path); /* Its stamp would change with a mere attribute. */
    if (now.size != archive->status.size || now.written != archive->status.written)
        return "the archive has changed since Scuff started; start it again";
    archive->stream = os_open_to_read(archive->path);
    return archive->stream ? NULL : os_error();
}

static void put_down(Archive *archive) {
    if (archive->stream && !OS_MAY_HOLD_FILES_OPEN) {
        fclose(archive->stream);
        archive->stream = NULL;
    }
}

/* The first bytes decide the format, because some .pak files are zips. */
static const char *index_archive(Archive *archive) {
    uint8_t header[PAK_HEADER_SIZE];
    bool is_pak = fread(header, sizeof header, 1, archive->stream) == 1 && memcmp(header, "PACK", 4) == 0;
    return is_pak ? index_pak(archive, header) : index_zip(archive);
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
    archive->path = arena_string(&archive->arena, str_of(path));
    archive->status = os_status(path);
    zip_error_init(&archive->zip_error);
    const char *fault = take_up(archive);
    fault = fault ? fault : index_archive(archive);
    fault = fault ? fault : check_expansion(archive, archive->status.size);
    put_down(archive);
    if (!fault)
        return archive;
    report_error(diagnostics, "bad-archive", place_in(path), "cannot open this archive: %s", fault);
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive)
        return;
    if (archive->zip)
        zip_discard(archive->zip);
    if (archive->stream)
        fclose(archive->stream);
    zip_error_fini(&archive->zip_error);
    ARRAY_FREE(archive->entries);
    arena_free(&archive->arena);
    free(archive);
}

const ArchiveEntry *archive_entries(const Archive *archive, size_t *count) {
    *count = archive->entries.count;
    return archive->entries.items;
}

static const char *read_entry(Archive *archive, const ArchiveEntry *entry, uint8_t *bytes) {
    if (!archive->zip) {
        bool whole = os_seek(archive->stream, entry->position) &&
                     fread(bytes, 1, entry->size, archive->stream) == entry->size;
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

const char *archive_read(Archive *archive, const ArchiveEntry *entry, uint8_t *bytes) {
    const char *fault = take_up(archive);
    fault = fault ? fault : read_entry(archive, entry, bytes);
    put_down(archive);
    return fault;
}
