/* Writes JSON values. Commas, braces and line ends are the caller's. */
#ifndef SCUFF_FORMATS_JSON_H
#define SCUFF_FORMATS_JSON_H

#include "lib/core/vec.h"

#include <stdio.h>

/* Writes NULL as null. Bytes that are not UTF-8 are read as Latin-1, so the output is always valid. */
void json_text(FILE *out, const char *text);
/* Writes the shortest decimal that reads back as the same float, or null if it is not finite. */
void json_number(FILE *out, float number);
void json_vector(FILE *out, Vec3 vector);
/* Writes `, "name": `, which suits any key but an object's first. */
void json_next_key(FILE *out, const char *name);

#endif
