#include "lib/core/str.h"

#include <float.h>
#include <stdint.h>

bool str_equal(Str a, Str b) {
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (a.text[i] != b.text[i] && ascii_lower(a.text[i]) != ascii_lower(b.text[i]))
            return false;
    return true;
}

int str_compare(Str a, Str b) {
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        int difference = (unsigned char)ascii_lower(a.text[i]) - (unsigned char)ascii_lower(b.text[i]);
        if (difference)
            return difference;
    }
    return (a.length > b.length) - (a.length < b.length);
}

bool str_starts_with(Str str, const char *prefix) {
    size_t length = strlen(prefix);
    return str.length >= length && str_is((Str){str.text, length}, prefix);
}

bool str_ends_with(Str str, const char *suffix) {
    size_t length = strlen(suffix);
    return str.length >= length && str_is(str_after(str, str.length - length), suffix);
}

bool str_matches(Str str, Str pattern) {
    /* Only the last * ever needs another try, so no pattern takes exponential time. */
    size_t at = 0, in_pattern = 0, star = SIZE_MAX, star_at = 0;
    while (at < str.length) {
        bool more = in_pattern < pattern.length;
        if (more && pattern.text[in_pattern] == '*') {
            star = ++in_pattern;
            star_at = at;
        } else if (more && (pattern.text[in_pattern] == '?' ||
                            ascii_lower(pattern.text[in_pattern]) == ascii_lower(str.text[at]))) {
            in_pattern++;
            at++;
        } else if (star != SIZE_MAX) {
            in_pattern = star;
            at = ++star_at;
        } else {
            return false;
        }
    }
    while (in_pattern < pattern.length && pattern.text[in_pattern] == '*')
        in_pattern++;
    return in_pattern == pattern.length;
}

Str str_trim(Str str) {
    while (str.length && (unsigned char)str.text[0] <= ' ')
        str = str_after(str, 1);
    while (str.length && (unsigned char)str.text[str.length - 1] <= ' ')
        str.length--;
    return str;
}

bool str_split(Str *rest, const char *separators, Str *part) {
    while (rest->length && strchr(separators, rest->text[0]))
        *rest = str_after(*rest, 1);
    size_t length = 0;
    while (length < rest->length && !strchr(separators, rest->text[length]))
        length++;
    *part = (Str){rest->text, length};
    *rest = str_after(*rest, length);
    return length > 0;
}

Str str_file_name(Str path) {
    size_t start = path.length;
    while (start && path.text[start - 1] != '/' && path.text[start - 1] != '\\')
        start--;
    return str_after(path, start);
}

Str str_without_extension(Str path) {
    Str name = str_file_name(path);
    for (size_t i = name.length; i-- > 1;)
        if (name.text[i] == '.')
            return (Str){path.text, path.length - (name.length - i)};
    return path;
}

/* Takes a + or - off the front, and says whether it was a minus. */
static bool take_sign(Str *str) {
    bool negative = str->length && str->text[0] == '-';
    if (negative || (str->length && str->text[0] == '+'))
        *str = str_after(*str, 1);
    return negative;
}

static bool read_exponent(Str str, long *exponent) {
    bool negative = take_sign(&str);
    long value = 0;
    for (size_t i = 0; i < str.length; i++) {
        if (!ascii_is_digit(str.text[i]))
            return false;
        value = value < 100000 ? value * 10 + (str.text[i] - '0') : value;
    }
    *exponent += negative ? -value : value;
    return str.length > 0;
}

static double power_of_ten(long exponent) {
    static const double exact[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return exponent < 10 ? exact[exponent] : pow(10, (double)exponent);
}

bool str_to_double(Str str, double *number) {
    str = str_trim(str);
    bool negative = take_sign(&str), after_point = false, any_digit = false;
    uint64_t digits = 0;
    long exponent = 0;
    size_t at = 0;
    for (; at < str.length; at++) {
        char c = str.text[at];
        if (ascii_is_digit(c)) {
            bool fits = digits < UINT64_MAX / 10 - 1;
            digits = fits ? digits * 10 + (uint64_t)(c - '0') : digits;
            exponent += !fits - after_point;
            any_digit = true;
        } else if ((c == '.' || c == ',') && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    Str rest = str_after(str, at);
    /* Valve's files have numbers such as "0.5f". */
    bool c_suffix = after_point && rest.length == 1 && ascii_lower(rest.text[0]) == 'f';
    if (rest.length && !c_suffix &&
        !(ascii_lower(rest.text[0]) == 'e' && read_exponent(str_after(rest, 1), &exponent)))
        return false;
    double value = digits == 0    ? 0
                   : exponent < 0 ? (double)digits / power_of_ten(-exponent)
                                  : (double)digits * power_of_ten(exponent);
    if (!any_digit || value > DBL_MAX)
        return false;
    *number = negative ? -value : value;
    return true;
}

bool str_to_float(Str str, float *number) {
    double value;
    if (!str_to_double(str, &value) || fabs(value) > FLT_MAX)
        return false;
    *number = (float)value;
    return true;
}

bool str_to_vec3(Str str, Vec3 *vector) {
    str = str_trim(str);
    bool spaced = str.length && (memchr(str.text, ' ', str.length) || memchr(str.text, '\t', str.length));
    const char *separators = spaced ? " \t" : ",";
    float numbers[3];
    Str part;
    for (int i = 0; i < 3; i++) {
        if (!str_split(&str, separators, &part))
            return false;
        part.length -= part.text[part.length - 1] == ','; /* This allows "1, 2, 3". */
        if (!str_to_float(part, &numbers[i]))
            return false;
    }
    if (str_split(&str, separators, &part))
        return false;
    *vector = v3(numbers[0], numbers[1], numbers[2]);
    return true;
}
