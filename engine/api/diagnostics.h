/* Warnings and errors. Modules and the libraries share these types. */
#include "../../lib/core/diagnostics.h"
