#include "engine/host/models.h"

#include "engine/host/install.h"
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "lib/core/arena.h"

#include <stdlib.h>

ModelStore *models_open(ModelStoreDef def) {
    Arena arena = {0};
    char *importer = install_module_path("scuff-import" PROGRAM_EXTENSION), *cache = os_cache_folder();
    def.importer = importer;
    def.cache_folder = cache ? arena_format(&arena, "%s/models", cache) : NULL;
    ModelStore *store = model_store_create(&def);
    free(importer);
    free(cache);
    arena_free(&arena);
    return store;
}
