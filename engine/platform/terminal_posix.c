#include "engine/platform/terminal.h"

#include <stdio.h>
#include <string.h>

/* The streams are bytes already, and a desktop keeps the output of what it starts in its own log. */
void terminal_start(bool opens_window) {
    (void)opens_window;
}

void terminal_show_failure(void) {}

int terminal_read_byte(void) {
    return getchar();
}

void terminal_print_path(const char *path) {
    const char *quote = strpbrk(path, " \t\n!\"#$&'()*;<>?[\\]`{|}~") ? "'" : "";
    fputs(quote, stdout);
    for (const char *c = path; *c; c++)
        if (*c == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*c);
    fputs(quote, stdout);
}
