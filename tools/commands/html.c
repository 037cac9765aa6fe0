#include "tools/commands/html.h"

#include "lib/core/text.h"

#include <stdarg.h>

/* Bytes that are not UTF-8, as in a texture's name, are read as Latin-1. */
static void write_escaped(FILE *out, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = (uint8_t)*text;
        size_t length = utf8_read(text, left, &code);
        if (!length || code < ' ' || (code < 128 && strchr("<>&\"'", *text)))
            fprintf(out, "&#%u;", (unsigned)code);
        else
            fwrite(text, 1, length, out);
        length += !length;
        text += length;
        left -= length;
    }
}

void html(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%')
            fputc(*at, out);
        else if (*++at == 's')
            write_escaped(out, va_arg(arguments, const char *));
        else if (*at == 'g')
            fprintf(out, "%g", va_arg(arguments, double));
        else if (*at == 'u')
            fprintf(out, "%u", va_arg(arguments, unsigned));
        else
            fputc('%', out);
    }
    va_end(arguments);
}

void html_base64(FILE *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}
