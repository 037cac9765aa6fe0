/* Writes HTML. */
#ifndef SCUFF_COMMANDS_HTML_H
#define SCUFF_COMMANDS_HTML_H

#include "lib/core/printf_like.h"

#include <stdint.h>

#include <stdio.h>

/* Prints as printf does, but knows only %s, %g and %u. It escapes each %s for text and for attributes in
 * double quotes, so no string can reach the page as markup. */
PRINTF_LIKE(2, 3) void html(FILE *out, const char *format, ...);
void html_base64(FILE *out, const uint8_t *bytes, size_t size);

#endif
