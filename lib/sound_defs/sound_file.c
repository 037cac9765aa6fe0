#include "lib/sound_defs/sound_file.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>

static const char *const extensions[] = {".ogg", ".wav", ".opus", ".flac", ".mp3"};

Str sound_file_without_prefix(Str name) {
    name = str_trim(name);
    while (name.length && strchr("*#@><^)(}$!?&~`+%", name.text[0]) && !str_starts_with(name, "$gender"))
        name = str_after(name, 1);
    return name;
}

bool sound_file_is_path(Str name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (str_ends_with(name, extensions[i]))
            return true;
    return str_file_name(name).length != name.length;
}

static bool try_path(const Content *content, ContentScope scope, const char *folder, Str stem,
                     const char *extension, char path[SOUND_PATH_SIZE]) {
    int length = snprintf(path, SOUND_PATH_SIZE, "%s%.*s%s", folder, (int)stem.length, stem.text, extension);
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    return length < SOUND_PATH_SIZE && content->exists(content->context, path, scope);
}

bool sound_file_find(const Content *content, const char *name, ContentScope scope,
                     char path[SOUND_PATH_SIZE]) {
    Str whole = str_after(str_of(name), strspn(name, "/\\")), stem = str_without_extension(whole);
    if (!whole.length || whole.length >= SOUND_PATH_SIZE)
        return false;
    const char *written = whole.text + stem.length;
    bool has_folder = str_starts_with(whole, "sound/") || str_starts_with(whole, "sound\\");
    for (size_t i = 0; i <= COUNT_OF(extensions); i++) {
        const char *extension = i ? extensions[i - 1] : written;
        if (i > 0 && text_equal(extension, written))
            continue;
        if (try_path(content, scope, has_folder ? "" : "sound/", stem, extension, path) ||
            try_path(content, scope, has_folder ? "sound/" : "", stem, extension, path))
            return true;
    }
    return false;
}

void sound_file_report_fault(const Content *content, const ContentFile *file, const char *fault) {
    report_warning(content->diagnostics, "bad-sample", place_in(file->shown), "cannot play this file: %s",
                   fault);
}
