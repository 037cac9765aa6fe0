#include "engine/host/install.h"

#include "engine/platform/os.h"
#include "lib/core/memory.h"

/* The zip for Windows has data/. The further folders serve test programs and second builds, which lie deeper
 * under build/. */
char *install_content_folder(void) {
    static const char *const folders[] = {"data", "../share/scuff", "..", "../..", "../../..", "../../../.."};
    return os_find_near_program(folders, COUNT_OF(folders), "scripts/surfaceproperties.txt", ".");
}

char *install_tool_file(const char *path) {
    static const char *const folders[] = {"data",        "../share/scuff", "../tools",
                                          "../../tools", "../../../tools", "../../../../tools"};
    return os_find_near_program(folders, COUNT_OF(folders), path, path);
}

char *install_module_path(const char *file_name) {
    static const char *const folders[] = {".", "../lib/scuff", "..", "../.."};
    return os_find_near_program(folders, COUNT_OF(folders), file_name, file_name);
}
