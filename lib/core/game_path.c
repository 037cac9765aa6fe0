#include "lib/core/game_path.h"

bool game_path_clean(const char *path, char clean[GAME_PATH_SIZE]) {
    size_t length = 0;
    for (Str rest = str_of(path), part; str_split(&rest, "/\\", &part);) {
        if (str_is(part, "..")) {
            if (!length)
                return false;
            length -= str_file_name((Str){clean, length}).length;
            length -= length > 0;
        } else if (!str_is(part, ".")) {
            if (length + part.length + 2 > GAME_PATH_SIZE || memchr(part.text, ':', part.length))
                return false;
            if (length)
                clean[length++] = '/';
            memcpy(clean + length, part.text, part.length);
            length += part.length;
        }
    }
    clean[length] = 0;
    return true;
}
