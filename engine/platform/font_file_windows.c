#include "engine/platform/font_file.h"
#include "engine/platform/os.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

/* The further folders serve test programs, which lie deeper under build/. */
char *font_file_find(bool is_bold, DiagnosticSink diagnostics) {
    static const char *const folders[] = {".", "..", "../.."};
    const char *file = is_bold ? "fonts/DejaVuSansMono-Bold.ttf" : "fonts/DejaVuSansMono.ttf";
    char *path = os_find_near_program(folders, COUNT_OF(folders), file, file);
    if (!path)
        report_error(diagnostics, "no-font", place_in(NULL),
                     "cannot find %s beside the program; unpack the whole zip, and start Scuff from there",
                     file);
    return path;
}
