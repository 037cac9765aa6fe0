#include "libscuff/base.h"

uint32_t scuff_library_version(void) {
    return SCUFF_LIBRARY_VERSION;
}

const char *scuff_result_text(ScuffResult result) {
    switch (result) {
    case SCUFF_OK:
        return "no error";
    case SCUFF_ERROR_MEMORY:
        return "out of memory";
    case SCUFF_ERROR_ARGUMENT:
        return "an argument is missing or out of range";
    case SCUFF_ERROR_FILE:
        return "a file or folder cannot be read";
    case SCUFF_ERROR_ENCODING:
        return "the C library's iconv lacks the encoding of a file; install its gconv modules";
    case SCUFF_ERROR_FULL:
        return "the synthesiser is full";
    }
    return "unknown error";
}
