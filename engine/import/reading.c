#include "engine/import/reading.h"

#include "lib/core/report.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(4, 0)
static void report(const Reading *reading, const char *code, Place place, const char *format,
                   va_list values) {
    char message[1024];
    vsnprintf(message, sizeof message, format, values);
    if (!reading->has_failed)
        report_warning(reading->content->diagnostics, code, place, "%s", message);
}

bool reading_refuse(Reading *reading, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(reading, "bad-model", place, format, values);
    va_end(values);
    reading->has_failed = true;
    return false;
}

void reading_warn(Reading *reading, const char *code, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(reading, code, place, format, values);
    va_end(values);
}

const uint8_t *reading_records(Reading *reading, const ModelFile *file, uint64_t offset, uint32_t count,
                               uint32_t size, const char *what) {
    if (!count) /* Tools leave any offset beside a count of 0. */
        return file->bytes;
    if (range_fits(offset, (uint64_t)count * size, file->size))
        return file->bytes + offset;
    reading_refuse(reading, file->place,
                   "the model is cut off or damaged: the file ends before the end of %s", what);
    return NULL;
}

bool reading_expect_version(Reading *reading, const char *format, uint32_t version, uint32_t expected) {
    return version == expected ||
           reading_refuse(reading, reading->file.place,
                          "this is version %u of %s, and only version %u is read; export it again", version,
                          format, expected);
}

void reading_refuse_vertex(Reading *reading) {
    reading_refuse(reading, reading->file.place,
                   "the model is damaged: a triangle names a vertex that is not there");
}

static uint32_t choose(Reading *reading, const char *key, uint32_t wanted, uint32_t count) {
    if (wanted < count)
        return wanted;
    if (count == 1)
        reading_warn(reading, "model-choice", reading->file.place,
                     "there is no %s %u: the model has only %s 0, which is used", key, wanted, key);
    else
        reading_warn(reading, "model-choice", reading->file.place,
                     "there is no %s %u: the model has 0 to %u, and %s 0 is used", key, wanted, count - 1,
                     key);
    return 0;
}

uint32_t reading_choose_skin(Reading *reading, uint32_t count) {
    reading->skin_count = count ? count : 1;
    return choose(reading, "skin", reading->request->skin, reading->skin_count);
}

uint32_t reading_choose_body(Reading *reading, uint32_t count) {
    reading->body_count = count ? count : 1;
    return choose(reading, "body", reading->request->body, reading->body_count);
}

bool reading_load(Reading *reading, const char *path, ModelFile *file) {
    ContentFile loaded;
    if (!reading->content->read(reading->content->context, path, CONTENT_ALL, &loaded))
        return false;
    ARRAY_PUSH(reading->held, loaded);
    *file = (ModelFile){loaded.bytes, loaded.size, place_in(loaded.shown)};
    return true;
}

bool reading_text(Reading *reading, const ModelFile *file, Text *text) {
    if (file->size > TEXT_SIZE_LIMIT)
        return reading_refuse(reading, file->place,
                              "the file has %zu MB of text, and the limit is %d MB; export it as GLB",
                              file->size >> 20, TEXT_SIZE_LIMIT >> 20);
    *text = text_decode(&reading->scratch, file->bytes, file->size, file->place.file);
    return true;
}

const char *reading_companion(Reading *reading, const char *ending) {
    Str stem = str_without_extension(str_of(reading->request->path));
    return arena_format(&reading->scratch, "%.*s%s", (int)stem.length, stem.text, ending);
}

const char *reading_name(Reading *reading, const void *field, size_t size) {
    const char *end = memchr(field, 0, size);
    return text_decode(reading->arena, field, end ? (size_t)(end - (const char *)field) : size, "")
        .characters;
}

void reading_free(Reading *reading) {
    for (size_t i = 0; i < reading->held.count; i++)
        reading->content->release(&reading->held.items[i]);
    ARRAY_FREE(reading->held);
    draft_free(&reading->draft);
    arena_free(&reading->scratch);
}
