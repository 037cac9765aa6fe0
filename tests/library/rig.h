/* A caller of libscuff: an allocator that counts and can fail, files in memory, and a log. Each callback
 * fails the test if it is called inside the library's heap. */
#ifndef SCUFF_TESTS_LIBRARY_RIG_H
#define SCUFF_TESTS_LIBRARY_RIG_H

#include "libscuff/base.h"
#include "tests/support/test.h"

/* A list of these ends with {0}. */
typedef struct RigFile {
    const char *path, *text;
    size_t length; /* 0 stands for the text's own. */
} RigFile;

typedef struct RigFolder {
    struct Rig *rig;
    const RigFile *list;
    ScuffFiles files;
} RigFolder;

typedef struct Rig {
    ScuffEnvironment environment;
    ScuffAllocator allocator; /* Its blocks are misaligned, and full of rubbish. */
    RigFolder game, stock;
    size_t allocations; /* This counts the failed ones too. */
    size_t failing;     /* This one fails, counted from 1. */
    size_t live_blocks;
    int open_callbacks; /* These have been entered, and have not returned. */
    char log[4096];     /* It has a line "FILE:LINE:COLUMN: SEVERITY CODE: MESSAGE" for each diagnostic. */
    char asked[4096];   /* It has a line for each path that was read, as far as they fit. */
} Rig;

/* Either list may be NULL. The rig must not move afterwards. */
void rig_begin(Rig *rig, const RigFile *game, const RigFile *stock);
/* Fails the test if a block is left, or a callback was jumped over. */
void rig_end(const Rig *rig);

/* An attempt makes what it needs with the rig, destroys it, and returns the first failure. */
typedef ScuffResult RigAttempt(Rig *rig);

/* Runs the attempt with its first allocation failing, then with its second, and so on, until it needs no
 * more. Each must give SCUFF_ERROR_MEMORY and leave nothing. Returns how many allocations it makes. */
size_t fail_each_allocation(const RigFile *game, const RigFile *stock, RigAttempt *attempt);

#define assert_ok(call) assert_int_equal(call, SCUFF_OK)

#endif
