#include "engine/host/options.h"

#include "engine/host/install.h"
#include "engine/platform/os.h"
#include "lib/core/report.h"

Files *options_open_files(const Options *options, DiagnosticSink diagnostics) {
    char *bundled = install_content_folder();
    if (!bundled)
        report_error(
            diagnostics, "missing-folder", place_in(NULL),
            OS_IS_WINDOWS
                ? "cannot find the folder 'data' beside the program; unpack the whole zip, and start Scuff "
                  "from there"
                : "cannot find the bundled content in .. or ../share/scuff from the program's folder");
    Files *files = files_create(diagnostics);
    bool opened = bundled && files_add_folder(files, bundled, true);
    free(bundled);
    for (size_t i = 0; opened && i < options->games.count; i++)
        opened = files_add_folder(files, options->games.items[i], false);
    if (opened)
        return files;
    files_destroy(files);
    return NULL;
}
