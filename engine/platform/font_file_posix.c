#include "engine/platform/font_file.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <fontconfig/fontconfig.h>

#define FAMILY "DejaVu Sans Mono"

/* Asked for its best match, fontconfig would give any font at all, so it is asked for a list. */
char *font_file_find(bool is_bold, DiagnosticSink diagnostics) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, FAMILY, FC_SLANT, FcTypeInteger, FC_SLANT_ROMAN,
                       FC_WEIGHT, FcTypeInteger, is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, NULL);
    FcObjectSet *fields = FcObjectSetBuild(FC_FILE, NULL);
    FcFontSet *found = FcFontList(config, wanted, fields);
    FcChar8 *file = NULL;
    if (found && found->nfont > 0)
        FcPatternGetString(found->fonts[0], FC_FILE, 0, &file);
    char *path = file ? memory_copy_string((const char *)file) : NULL;
    if (found)
        FcFontSetDestroy(found);
    FcObjectSetDestroy(fields);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    if (!path)
        report_error(diagnostics, "no-font", place_in(NULL),
                     "the font " FAMILY "%s is not installed; its package is fonts-dejavu-core on Debian and "
                     "Ubuntu, dejavu-sans-mono-fonts on Fedora, and ttf-dejavu on Arch",
                     is_bold ? " Bold" : "");
    return path;
}
