/* Console scripts waiting to run, and the commands that steer them: `sleep` and `exec`. */
#ifndef SCUFF_HOST_COMMAND_QUEUE_H
#define SCUFF_HOST_COMMAND_QUEUE_H

#include "engine/console/console.h"
#include "engine/files/files.h"

enum { EXEC_DEPTH_LIMIT = 32 };

typedef struct CommandQueue CommandQueue;

typedef struct CommandQueueDef {
    Console *console;
    const Content *content;
    void *context;
    bool (*after_command)(void *context); /* Returning false stops the run. */
} CommandQueueDef;

CommandQueue *command_queue_create(const CommandQueueDef *def);
void command_queue_destroy(CommandQueue *queue);

/* Adds a script after those added before it. */
void command_queue_add(CommandQueue *queue, const void *bytes, size_t size, const char *file, int line);
bool command_queue_add_file(CommandQueue *queue, const char *path);
/* Runs a script at once, whatever the others are waiting for. */
void command_queue_run_now(CommandQueue *queue, const char *text);
/* Runs all that is due. Returns whether anything is left. */
bool command_queue_run(CommandQueue *queue);
/* Brings every sleeper one tick nearer to waking. */
void command_queue_tick(CommandQueue *queue);

#endif
