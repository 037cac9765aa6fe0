#include "engine/model/child.h"

#include "engine/model/wire.h"
#include "engine/platform/os.h"

#include <errno.h>

static bool serve_file(Process *child, const Content *content, const WireMessage *message, Import *import) {
    if (import->sources.count == IMPORT_SOURCE_LIMIT)
        return false;
    ContentFile file = {0};
    Sight sight =
        import_look(import, content, (const char *)message->bytes, message->kind == WIRE_READ ? &file : NULL);
    bool is_sent = wire_send(child, sight.exists ? WIRE_FOUND : WIRE_ABSENT, file.bytes, file.size);
    if (sight.exists && sight.was_read)
        content->release(&file);
    return is_sent;
}

static bool take_note(const WireMessage *message, Import *import) {
    Unpacker from = {.at = message->bytes, .left = message->size};
    Diagnostic note = note_unpack(&from);
    import_add_note(import, &note);
    return !from.has_failed;
}

/* Returns false if the child did not get to its end. */
static bool converse(Process *child, const Content *content, Import *import) {
    for (WireMessage message; wire_receive(child, &message);) {
        if (message.kind == WIRE_MODEL) {
            import->packed = message.bytes;
            import->packed_size = message.size;
            return true;
        }
        bool goes_on = message.kind == WIRE_NOTE
                           ? take_note(&message, import)
                           : (message.kind == WIRE_READ || message.kind == WIRE_EXISTS) &&
                                 serve_file(child, content, &message, import);
        free(message.bytes);
        if (!goes_on)
            return message.kind == WIRE_REFUSED && import->notes.count;
    }
    return false;
}

void child_import(const char *importer, double seconds, const Content *content, const ModelRequest *request,
                  Import *import) {
    const char *arguments[] = {importer, request->path, arena_format(&import->arena, "%u", request->skin),
                               arena_format(&import->arena, "%u", request->body), NULL};
    Process *child = importer ? process_start(arguments, seconds) : NULL;
    if (!child) {
        errno = importer ? errno : ENOENT;
        import_fail(import, "cannot run scuff-import, which reads models: %s", os_error());
        return;
    }
    if (converse(child, content, import)) {
        if (!import->packed) { /* What led up to the cause would only hide it. */
            import->notes.items[0] = ARRAY_LAST(import->notes);
            import->notes.count = 1;
        }
    } else if (process_is_out_of_time(child)) {
        import_fail(import, "reading this model was given up at the limit of %g seconds", seconds);
    } else if (import->sources.count == IMPORT_SOURCE_LIMIT) {
        import_fail(import, "this model names more than the limit of %d files", IMPORT_SOURCE_LIMIT);
    } else {
        import_fail(import,
                    "this model could not be read: it is damaged, or needs more than the limit of %d MiB",
                    IMPORT_MEMORY >> 20);
    }
    process_end(child);
}
