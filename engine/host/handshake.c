#include "engine/host/handshake.h"

#include "engine/host/api1.h"
#include "lib/core/report.h"

bool handshake_check_version(const uint32_t *version, uint32_t newest, const char *file,
                             DiagnosticSink diagnostics) {
    if (version && *version >= API1_VERSION && *version <= newest)
        return true;
    if (version)
        report_error(diagnostics, "bad-module", place_in(file),
                     "this module is for version %u of the module API, and this Scuff has versions %d to %u",
                     *version, API1_VERSION, newest);
    else
        report_error(diagnostics, "bad-module", place_in(file),
                     "this module refuses versions %d to %u of the module API; it may need a newer Scuff",
                     API1_VERSION, newest);
    return false;
}

bool handshake_check_exports(const RequiredExport *exports, size_t count, const char *file,
                             DiagnosticSink diagnostics) {
    for (size_t i = 0; i < count; i++) {
        if (!exports[i].is_set) {
            report_error(diagnostics, "bad-module", place_in(file), "the export table does not set `%s`",
                         exports[i].name);
            return false;
        }
    }
    return true;
}
