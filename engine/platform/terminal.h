/* The standard streams, and the terminal that they may lead to. */
#ifndef SCUFF_PLATFORM_TERMINAL_H
#define SCUFF_PLATFORM_TERMINAL_H

#include <stdbool.h>

/* Call this first. From here on the streams carry bytes unchanged, and a terminal shows them as UTF-8. If the
 * program `opens_window`, a console that Windows made just for it is closed; and if nobody can then read
 * standard error, that is kept for terminal_show_failure. */
void terminal_start(bool opens_window);
/* Shows the end of what was kept in a message box, and waits until that is closed. */
void terminal_show_failure(void);

/* Returns the next byte of standard input, or EOF at its end or on Ctrl-C. */
int terminal_read_byte(void);
/* Prints a path to standard output, quoted so that it can be pasted into the system's shell. */
void terminal_print_path(const char *path);

#endif
