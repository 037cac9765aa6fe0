#include "lib/formats/json.h"

#include "lib/core/text.h"

void json_text(FILE *out, const char *text) {
    if (!text) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = (uint8_t)*text;
        size_t length = utf8_read(text, left, &code);
        if (code == '"' || code == '\\')
            fprintf(out, "\\%c", *text);
        else if (!length || is_control_character(code) || code == 0x2028 || code == 0x2029)
            fprintf(out, "\\u%04x", (unsigned)code);
        else
            fwrite(text, 1, length, out);
        length += !length;
        text += length;
        left -= length;
    }
    fputc('"', out);
}

void json_number(FILE *out, float number) {
    char digits[32] = "null";
    for (int precision = 6; isfinite(number) && precision <= 9; precision++) {
        /* This never prints -0. */
        snprintf(digits, sizeof digits, "%.*g", precision, number == 0 ? 0.0 : number);
        float read_back;
        if (str_to_float(str_of(digits), &read_back) && read_back == number)
            break;
    }
    char *comma = strchr(digits, ','); /* A library may have set the locale. */
    if (comma)
        *comma = '.';
    fputs(digits, out);
}

void json_vector(FILE *out, Vec3 vector) {
    for (int axis = 0; axis < 3; axis++) {
        fputs(axis ? ", " : "[", out);
        json_number(out, v3_at(vector, axis));
    }
    fputc(']', out);
}

void json_next_key(FILE *out, const char *name) {
    fputs(", ", out);
    json_text(out, name);
    fputs(": ", out);
}
