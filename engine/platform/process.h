/* A child process and its parent, which trade bytes. */
#ifndef SCUFF_PLATFORM_PROCESS_H
#define SCUFF_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define PROGRAM_EXTENSION ".exe"
#else
#define PROGRAM_EXTENSION ""
#endif

typedef struct Process Process; /* This is the one at the other end. */

/* Starts the program `arguments[0]`; the list ends in NULL. It has no terminal, and this many seconds for all
 * that it does. Returns NULL on failure, and errno says why. */
Process *process_start(const char *const *arguments, double seconds);
/* In such a child, returns its parent; otherwise NULL. From here on the child can write no file, and has at
 * most so many bytes of memory and seconds of processor time. */
Process *process_join_parent(size_t memory, double seconds);
/* A child that still runs is killed. */
void process_end(Process *process);

/* These move all of the bytes, or return false: the other has gone, or time is up, or Ctrl-C was pressed. */
bool process_send(Process *process, const void *bytes, size_t size);
bool process_receive(Process *process, void *bytes, size_t size);
bool process_is_out_of_time(const Process *process);

#endif
