/* A console takes bytes to be in a code page, which belongs to the shell, and the C library writes them one
 * at a time. So what is printed goes into a pipe, and a thread passes it on as whole characters of UTF-16. */
#ifndef SCUFF_PLATFORM_RELAY_WINDOWS_H
#define SCUFF_PLATFORM_RELAY_WINDOWS_H

/* Takes over standard output and standard error, as far as they lead to a console, until the program ends. */
void relay_start(void);

#endif
