/* SDL would have Windows look for the DLLs that a module needs along PATH, so it is not used here. */
#include "engine/platform/library.h"
#include "engine/platform/os.h"
#include "engine/platform/win32.h"

#include <stdlib.h>

static const char *load_error(const char *path, DWORD code) {
    if (os_status(path).kind == OS_MISSING)
        return os_error();
    if (code == ERROR_MOD_NOT_FOUND || code == ERROR_PROC_NOT_FOUND)
        return "it needs a DLL that is neither Windows' own nor beside Scuff; link its libraries statically";
    if (code == ERROR_BAD_EXE_FORMAT || code == ERROR_DLL_INIT_FAILED)
        return "it is no working DLL for 64-bit Windows";
    win32_fail(code);
    return os_error();
}

Module *library_load(const char *path, const char **cause) {
    wchar_t *wide = win32_path(path);
    HMODULE library =
        wide ? LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_APPLICATION_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32)
             : NULL;
    if (!library)
        *cause = load_error(path, GetLastError());
    free(wide);
    return (Module *)library;
}

ModuleFunction *module_find(Module *module, const char *name) {
    return (ModuleFunction *)GetProcAddress((HMODULE)module, name);
}

void module_close(Module *module) {
    if (module)
        FreeLibrary((HMODULE)module);
}
