/* What every part of libscuff shares: results, and the caller's memory, files and messages.
 *
 * A struct whose first field is `size` can grow. Zero it, set `size` to its sizeof, and then set the fields
 * that you need, as SCUFF_INIT does. The library touches only that many bytes. A field that your struct lacks
 * is taken as zero. One that the library does not know is ignored when it is read, and zeroed when it is
 * filled in.
 *
 * Text is UTF-8. A callback may call the library, on other objects. It must return: it may neither throw nor
 * longjmp. */
#ifndef SCUFF_LIBSCUFF_BASE_H
#define SCUFF_LIBSCUFF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It rises with each release that adds a function, a field or a constant. */
#define SCUFF_LIBRARY_VERSION 1

#if defined(SCUFF_BUILDING_LIBRARY) && defined(_WIN32)
#define SCUFF_API __declspec(dllexport)
#elif defined(SCUFF_BUILDING_LIBRARY)
#define SCUFF_API __attribute__((visibility("default")))
#else
#define SCUFF_API
#endif

/* Use it as in: SCUFF_INIT(ScuffFile, file); */
#ifdef __cplusplus
#define SCUFF_INIT(type, name)                                                                               \
    type name = type();                                                                                      \
    name.size = sizeof(type)
#else
#define SCUFF_INIT(type, name) type name = {.size = sizeof(type)}
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the SCUFF_LIBRARY_VERSION of the library that is running. */
SCUFF_API uint32_t scuff_library_version(void);

/* A later version may add results. All but SCUFF_OK are failures. */
typedef enum ScuffResult {
    SCUFF_OK = 0,
    SCUFF_ERROR_MEMORY = 1,   /* The allocator returned NULL. */
    SCUFF_ERROR_ARGUMENT = 2, /* A pointer is NULL, a `size` is unset, or a value is out of range. */
    SCUFF_ERROR_FILE = 3,     /* This is for the caller's `read` and `list` to return. */
    SCUFF_ERROR_ENCODING = 4, /* A file is not UTF-8, and the C library's iconv lacks its encoding. */
    SCUFF_ERROR_FULL = 5      /* The synthesiser has no room for another body or blow. */
} ScuffResult;

/* Returns a few words, such as "out of memory", and never NULL. */
SCUFF_API const char *scuff_result_text(ScuffResult result);

/* ---- Memory ---- */

/* An object copies this when it is made, and calls it until it is destroyed, only within calls on that
 * object and on their thread. */
typedef struct ScuffAllocator {
    uint32_t size;
    void *context;
    /* Returns NULL if there is no room. `bytes` is never 0. The block need not be zeroed, nor aligned. */
    void *(*allocate)(void *context, size_t bytes);
    /* `block` is never NULL, and `bytes` is what was asked for. It may be NULL, for a pool. */
    void (*release)(void *context, void *block, size_t bytes);
} ScuffAllocator;

/* ---- Files ---- */

/* A callback gives its answer to this, which lasts until the callback returns. */
typedef struct ScuffReply ScuffReply;

typedef struct ScuffFile {
    uint32_t size;
    const void *bytes; /* They are as they were saved, in any encoding, and need no NUL after them. */
    size_t length;
    const char *shown; /* Messages call the file this. NULL stands for its path. */
    bool is_stock;     /* It came with Scuff, and is not a mod's file of the same path. */
} ScuffFile;

/* These two copy what they are given. A failure also ends the library's call once the callback has returned,
 * so the callback need not check. */
SCUFF_API ScuffResult scuff_reply_file(ScuffReply *reply, const ScuffFile *file);
SCUFF_API ScuffResult scuff_reply_name(ScuffReply *reply, const char *name);

/* Paths start at the game folder, as "scripts/surfaceproperties.txt" does. Whatever a script says, a path is
 * under 1024 bytes, has / between its parts, and has no colon, no leading / and no part that is . or ..
 * Scripts come from Windows, so it is best to match paths in any letter case. Any result but SCUFF_OK ends
 * the library's call with that result. */
typedef struct ScuffFiles {
    uint32_t size;
    void *context;
    /* Calls scuff_reply_file once if there is such a file. A missing file is no failure. */
    ScuffResult (*read)(void *context, const char *path, ScuffReply *reply);
    /* Calls scuff_reply_name with the name or path of each file in the folder, in any order. `pattern`, such
     * as "*.txt", may be ignored, since the library applies it. A missing folder is no failure. If this is
     * NULL, folders are empty. */
    ScuffResult (*list)(void *context, const char *folder, const char *pattern, ScuffReply *reply);
} ScuffFiles;

/* ---- Mistakes in files ---- */

typedef enum ScuffSeverity { SCUFF_SEVERITY_WARNING = 0, SCUFF_SEVERITY_ERROR = 1 } ScuffSeverity;

/* It and its strings last until the callback returns. */
typedef struct ScuffDiagnostic {
    uint32_t size;
    ScuffSeverity severity;
    const char *code;     /* It names the kind of mistake, such as "unknown-key". */
    const char *file;     /* It is as in ScuffFile.shown, or is NULL. */
    int32_t line, column; /* These count from 1, the column in characters. They are 0 if unknown. */
    const char *message;
} ScuffDiagnostic;

/* ---- All of these together ---- */

/* Each call that makes an object takes one. Only the allocator is used after that call has returned. */
typedef struct ScuffEnvironment {
    uint32_t size;
    const ScuffAllocator *allocator; /* NULL stands for malloc and free. */
    const ScuffFiles *files;         /* These are the game's files. NULL stands for none. */
    /* These are the files that came with Scuff, even where a mod's hide them. What a mod's scripts leave out
     * is taken from here. NULL stands for `files`. */
    const ScuffFiles *stock_files;
    /* A mistake in a file is told to this, and passed over: the call still succeeds. It may be NULL. */
    void (*report)(void *report_context, const ScuffDiagnostic *diagnostic);
    void *report_context;
} ScuffEnvironment;

#ifdef __cplusplus
}
#endif

#endif
