/* Writes HTML. */
#ifndef SCUFF_COMMANDS_HTML_H
#define SCUFF_COMMANDS_HTML_H

#include <stdint.h>

#include <stdio.h>

/* As printf, but it knows only %s, which it escapes for text and for attributes in double quotes; %g for a
 * float; and %u. So no text can reach the page as markup. */
__attribute__((format(printf, 2, 3))) void html(FILE *out, const char *format, ...);
void html_base64(FILE *out, const uint8_t *bytes, size_t size);

#endif
