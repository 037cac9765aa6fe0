/* The standard streams, and the terminal that they may lead to. */
#ifndef SCUFF_PLATFORM_TERMINAL_H
#define SCUFF_PLATFORM_TERMINAL_H

/* Call this first. From here on the streams carry bytes unchanged, and a terminal takes them for UTF-8. */
void terminal_start(void);
/* A program that opens a window calls this. If Windows made a console just for it, that is closed. If nobody
 * can read standard error, that is kept for terminal_show_failure. */
void terminal_leave_if_own(void);
/* Shows the end of what was kept in a message box, and waits until that is closed. */
void terminal_show_failure(void);

/* Returns the next byte of standard input, or EOF at its end or on Ctrl-C. */
int terminal_read_byte(void);
/* Prints a path to standard output, quoted so that it can be pasted into the system's shell. */
void terminal_print_path(const char *path);

#endif
