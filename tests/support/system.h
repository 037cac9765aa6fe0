/* What the tests need of the operating system, beyond engine/platform.
 *
 * The tests of the Windows build run under Wine, and borrow the shell and the tools of the Linux around it.
 * So a test has one script for both systems, and only the program that it starts differs. The variables named
 * here come from tests/windows/wine.sh. */
#ifndef SCUFF_TESTS_SYSTEM_H
#define SCUFF_TESTS_SYSTEM_H

#include "engine/platform/os.h"
#include "lib/core/arena.h"

/* In a shell command, WITH_DISPLAY goes before a program that opens a window, and BUILT_PROGRAM before the
 * path of one of this build. MODULE_CC is the compiler for modules. LIMIT_MEMORY leaves the programs after it
 * 1 GiB; Wine reserves more address space than that, so there it counts only what can be written. QUIT_SIGNAL
 * asks the program to end in good order. */
#ifdef _WIN32
#define NULL_DEVICE "NUL"
#define WITH_DISPLAY "flock --close \"$DISPLAY_LOCK\" "
#define BUILT_PROGRAM "wine "
#define MODULE_CC "$MODULE_CC"
#define LIMIT_MEMORY "ulimit -d 1048576"
#define QUIT_SIGNAL "INT"
#else
#define NULL_DEVICE "/dev/null"
/* Without -noreset, Xvfb starts afresh when its last client leaves, and signals xvfb-run. If that is cleaning
 * up after a program that failed, dash then loses the program's status, or leaves the server running. */
#define WITH_DISPLAY "xvfb-run -a -s '-noreset -screen 0 1280x1024x24' "
#define BUILT_PROGRAM ""
#define MODULE_CC "cc"
#define LIMIT_MEMORY "ulimit -v 1048576"
#define QUIT_SIGNAL "TERM"
#endif

/* Runs a POSIX shell script. Returns its exit status, or -1 if it was killed. */
int system_shell(const char *script);
/* Returns what the shell calls the file at this absolute path. */
const char *system_shell_path(Arena *arena, const char *path);
/* Returns one word that makes the shell run the scuff program at this path. */
const char *system_shell_scuff(Arena *arena, const char *path);
/* Returns the shell command that puts the settings of the programs after it into `folder`/scuff. The folder
 * is as the shell calls it. */
const char *system_shell_settings(Arena *arena, const char *folder);

/* For the main of a program that opens windows itself: runs it again, with a display and one argument. */
static inline int run_again_with_display(const char *program) {
    char command[1024];
    snprintf(command, sizeof command, WITH_DISPLAY BUILT_PROGRAM "'%s' now", program);
    return system_shell(command) != 0;
}

/* Renames a file, over another if there is one. */
bool system_move(const char *from, const char *to);
/* Sets a variable, in ASCII, for the children that process_start starts. */
void system_set_variable(const char *name, const char *value);

#endif
